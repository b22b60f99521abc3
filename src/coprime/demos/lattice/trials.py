# SPDX-License-Identifier: Apache-2.0
"""Running a list of cases on one simulated core, and reporting each."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from coprime.demos.lattice.core import Core, spec_for
from coprime.errors import located
from coprime.inputs.acvp import AcvpCase
from coprime.output import emit, harmless, progress
from coprime.sim import Simulator

_DIVISION = (
    "The simulated core did every transform and product of polynomials. "
    "Hashing, sampling, additions and packing were the host's."
)


@dataclass(frozen=True)
class Trial:
    """A case whose fields have been checked."""

    where: str
    number: int
    parameter_set: str
    function: str
    shape: tuple[int, int]
    """The rows and columns of its largest matrix."""
    run: Callable[[Core], Mapping[str, Any]]
    """Gives `passed`, and anything else that is to be reported."""


def trials_of(cases: Iterable[AcvpCase], trial_of: Callable[[AcvpCase], Trial]) -> list[Trial]:
    """Check every case before any is run."""
    trials = []
    for case in cases:
        with located(case.where):
            trials.append(trial_of(case))
    return trials


def run_trials(args: argparse.Namespace, preset: str, trials: Sequence[Trial]) -> int:
    """Print a line for each trial. The exit status is 1 if any has failed."""
    rows, columns = (max(sizes) for sizes in zip(*(trial.shape for trial in trials), strict=True))
    spec, passed = spec_for(args, preset, rows, columns), 0
    with Simulator(spec, args.simulator) as simulator, progress("Running cases", len(trials)) as advance:
        for trial in trials:
            core = Core(simulator)
            with located(trial.where):
                report = {**trial.run(core), **core.spent}
            if args.json:
                names = {
                    "case": trial.number,
                    "parameter_set": trial.parameter_set,
                    "function": trial.function,
                }
                emit(names | report)
            else:
                print(f"{harmless(trial.where)}: {trial.parameter_set} {trial.function} {_in_words(report)}")
            passed += report["passed"]
            advance()
    if not args.json:
        print(f"{passed:,} of {len(trials):,} passed. {_DIVISION}")
    return int(passed < len(trials))


def _in_words(report: Mapping[str, Any]) -> str:
    verdict = "passed" if report["passed"] else "FAILED"
    if "valid" in report:
        verdict += ", found valid" if report["valid"] else ", found invalid"
    if "reason" in report:
        verdict += f": {report['reason']}"
    return f"{verdict} ({report['total_cycles']:,} cycles in {report['operations']} operation(s))"
