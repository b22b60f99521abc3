# SPDX-License-Identifier: Apache-2.0
"""A job is plain JSON, so that any process on any machine with the same coprime can run it.

Run as a program, this module takes a job on standard input and prints its measurement.
"""

import json
import sys
from dataclasses import asdict
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from coprime import cores
from coprime.checks import verify
from coprime.errors import CoprimeError, ToolError
from coprime.measure.case import Case
from coprime.measure.measurement import Measurement, measure
from coprime.model.spec import Spec
from coprime.tools.cache import digest

Job = dict[str, Any]
_SWEEP_SAMPLES = 4


@cache
def source_digest(core: str) -> str:
    """Changes with a core's source, so that no measurement of other code is taken for this code's."""
    folders = (Path(cores.__file__).parent / name for name in (core,))
    paths = sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".sv"))
    return digest([path.read_text(encoding="utf-8") for path in paths])


def sweep_job(spec: Spec, target: str, route: bool) -> Job:
    """Verify and measure one point of a sweep."""
    options = spec.parameters()
    return {
        "core": spec.core,
        "source": source_digest(spec.core),
        "options": options,
        "target": target,
        "route": route,
    }


def case_job(case: Case, catalogue: str = "coprime.bench.cases") -> Job:
    """Measure a case that `all_cases()` of the module `catalogue` lists."""
    hooks = [getattr(hook, "__name__", bool(hook)) for hook in (case.operands, case.probe)]
    return sweep_job(case.spec(), str(case.target), case.route) | {
        "catalogue": catalogue,
        "case": case.name,
        "method": [case.samples, *hooks],
    }


def execute(job: Job) -> Measurement:
    """Do a job in this process."""
    try:
        if job["source"] != source_digest(job["core"]):
            raise ToolError("the worker's coprime differs from this one; install the same release on both")
        if "case" in job:
            cases = (case for group in import_module(job["catalogue"]).all_cases().values() for case in group)
            return measure(
                next(case for case in cases if (case.core, case.name) == (job["core"], job["case"]))
            )
        case = Case(
            "", job["core"], job["options"], target=job["target"], route=job["route"], samples=_SWEEP_SAMPLES
        )
        verify(case.spec(), count=_SWEEP_SAMPLES)
        return measure(case)
    except CoprimeError as error:
        return Measurement("failed", reason=str(error))


if __name__ == "__main__":
    print(json.dumps(asdict(execute(json.load(sys.stdin)))))
