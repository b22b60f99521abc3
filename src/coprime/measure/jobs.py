# SPDX-License-Identifier: Apache-2.0
"""A job is plain JSON, so that any process on any machine with the same coprime can run it."""

from typing import Any

from coprime.checks import verify
from coprime.cores.registry import core_class
from coprime.errors import CoprimeError, ToolError
from coprime.measure.catalogue import all_cases
from coprime.measure.keys import key_of
from coprime.measure.measurement import Measurement, measure
from coprime.model.benchmark import Case
from coprime.model.spec import Spec

Job = dict[str, Any]
"""Its `key` names the measurement in a store."""

_SWEEP_SAMPLES = 4


def sweep_job(spec: Spec, target: str, route: bool) -> Job:
    """Verify and measure one point of a sweep."""
    job = {"core": spec.core, "options": spec.parameters(), "target": target, "route": route}
    return job | {"key": key_of(case_of(job))}


def case_job(case: Case) -> Job:
    """Measure one of the benchmark's cases."""
    return {"core": case.core, "case": case.name, "key": key_of(case)}


def execute(job: Job) -> Measurement:
    """Do a job in this process."""
    try:
        case = case_of(job)
        if key_of(case) != job["key"]:
            raise ToolError("the worker's coprime or its tools differ from these; install the same on both")
        if "case" not in job:
            verify(case.spec(), count=_SWEEP_SAMPLES)
        return measure(case)
    except CoprimeError as error:
        return Measurement("failed", reason=str(error))


def case_of(job: Job) -> Case:
    """What a job measures."""
    if "case" not in job:
        flow = {"target": job["target"], "route": job["route"], "seeds": 1}
        return Case("", core_class(job["core"]), job["options"], samples=_SWEEP_SAMPLES, **flow)
    for case in all_cases():
        if case.name == job["case"]:
            return case
    raise ToolError("the worker's coprime lacks this case; install the same release on both")
