# SPDX-License-Identifier: Apache-2.0
"""A job is plain JSON, so that any process on any machine with the same coprime can run it."""

from importlib import import_module
from typing import Any, cast

from coprime.checks import verify
from coprime.errors import CoprimeError, ToolError
from coprime.measure.case import Case
from coprime.measure.keys import key_of
from coprime.measure.measurement import Measurement, measure
from coprime.model.spec import Spec

Job = dict[str, Any]
"""Its `key` names the measurement in a store."""

_SWEEP_SAMPLES = 4


def sweep_job(spec: Spec, target: str, route: bool) -> Job:
    """Verify and measure one point of a sweep."""
    job = {"core": spec.core, "options": spec.parameters(), "target": target, "route": route}
    return job | {"key": key_of(_case_of(job))}


def case_job(case: Case, catalogue: str) -> Job:
    """Measure a case that `all_cases()` of the module `catalogue` lists."""
    return {"core": case.core, "catalogue": catalogue, "case": case.name, "key": key_of(case)}


def execute(job: Job) -> Measurement:
    """Do a job in this process."""
    try:
        case = _case_of(job)
        if key_of(case) != job["key"]:
            raise ToolError("the worker's coprime or its tools differ from these; install the same on both")
        if "case" not in job:
            verify(case.spec(), count=_SWEEP_SAMPLES)
        return measure(case)
    except CoprimeError as error:
        return Measurement("failed", reason=str(error))


def _case_of(job: Job) -> Case:
    if "case" not in job:
        flow = {"target": job["target"], "route": job["route"], "seeds": 1}
        return Case("", job["core"], job["options"], samples=_SWEEP_SAMPLES, **flow)
    for group in import_module(job["catalogue"]).all_cases().values():
        for case in group:
            if (case.core, case.name) == (job["core"], job["case"]):
                return cast(Case, case)
    raise ToolError("the worker's coprime lacks this case; install the same release on both")
