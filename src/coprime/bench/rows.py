# SPDX-License-Identifier: Apache-2.0
"""The benchmark's rows, and whether each meets its goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coprime.measure.figures import number, title
from coprime.measure.jobs import Job
from coprime.measure.measurement import Measurement
from coprime.model.benchmark import Case, Goal


@dataclass(eq=False)
class Row:
    """A case and what was measured of it."""

    group: str
    case: Case
    job: Job
    measurement: Measurement
    earlier: Measurement | None = None
    """The case's last measurement under another key. It is shown, marked, and meets no goal."""

    @property
    def key(self) -> str:
        """The name of its measurement in a store."""
        return str(self.job["key"])

    @property
    def figures(self) -> Mapping[str, float]:
        """What was measured."""
        return self.measurement.figures

    @property
    def is_stale(self) -> bool:
        """Whether there is only an earlier measurement to show."""
        return self.measurement.status == "pending" and self.earlier is not None

    @property
    def shown(self) -> Mapping[str, float]:
        """The figures for the pages."""
        figures = self.earlier.figures if self.earlier and self.is_stale else self.figures
        if "time_us" not in figures:
            return figures
        return {**figures, "ecp5_cycles": round(figures["time_us"] * figures["fmax_mhz"], 3)}


@dataclass(frozen=True)
class Verdict:
    """One goal against its measurement."""

    row: Row
    goal: Goal
    value: float | None
    """None where the figure, or the one that it is relative to, was not measured."""

    @property
    def word(self) -> str:
        """`met`, `MISSED` or `not measured`."""
        if self.value is None:
            return "not measured"
        is_met = self.value <= self.goal.bound if self.goal.is_upper else self.value >= self.goal.bound
        return "met" if is_met else "MISSED"

    @property
    def cells(self) -> tuple[str, str, str, str, str]:
        """The case, the figure, the goal, the measurement and the verdict, as text."""
        unit = " x" if self.goal.of else ""
        side = "most" if self.goal.is_upper else "least"
        wanted = f"at {side} {number(self.goal.bound)}{unit} {self.goal.of or ''}"
        measured = "" if self.value is None else number(self.value) + unit
        return self.row.case.name, title(self.goal.figure), wanted.strip(), measured, self.word


def verdicts(row: Row, rows: Sequence[Row]) -> list[Verdict]:
    """The row's goals. `rows` holds the cases to which they may be relative."""
    by_name = {other.case.name: other for other in rows}
    found = []
    for goal in row.case.goals:
        value = row.figures.get(goal.figure)
        baseline = (
            1.0
            if goal.of is None
            else by_name[goal.of].figures.get(goal.figure)
            if goal.of in by_name
            else None
        )
        found.append(Verdict(row, goal, value / baseline if value is not None and baseline else None))
    return found
