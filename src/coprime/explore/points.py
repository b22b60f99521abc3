# SPDX-License-Identifier: Apache-2.0
"""The points of a sweep, their Pareto front, and the best one within a user's limits."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from coprime.measure.measurement import Measurement
from coprime.model.options import flag
from coprime.model.spec import Spec

LIMITS = {
    "max_lut": "lut",
    "max_ff": "ff",
    "max_dsp": "dsp",
    "max_bram": "bram18",
    "max_elut": "elut",
    "max_cycles": "cycles",
    "max_time_us": "time_us",
    "min_fmax": "fmax_mhz",
}
"""Each limit, and the figure that it bounds."""

DEADLINES = ("max_cycles", "max_time_us")


@dataclass(eq=False)
class Point:
    """One combination of the swept values."""

    swept: Mapping[str, Any]
    spec: Spec | None
    """None where the options are impossible."""
    key: str
    measurement: Measurement

    @property
    def figures(self) -> Mapping[str, float]:
        """What was measured."""
        return self.measurement.figures

    @property
    def label(self) -> str:
        """The swept values, such as `word=32 radix=8`."""
        return " ".join(f"{name}={value}" for name, value in self.swept.items())

    @property
    def command(self) -> str:
        """The shell command that generates this point's bundle."""
        if self.spec is None:
            return ""
        words = ["coprime", "generate", self.spec.core]
        for name, value in self.spec.parameters().items():
            if value is not None and value is not False:
                words += [flag(name)] if value is True else [flag(name), str(value)]
        return shlex.join([*words, "-o", "bundle"])


def pareto_front(points: Iterable[Point], speed: str) -> list[Point]:
    """The points that no other beats in both `elut` and the figure `speed`, smallest first."""
    front: list[Point] = []
    measured = (point for point in points if speed in point.figures)
    for point in sorted(measured, key=lambda point: (point.figures["elut"], point.figures[speed])):
        if not front or point.figures[speed] < front[-1].figures[speed]:
            front.append(point)
    return front


def recommend(points: Sequence[Point], speed: str, limits: Mapping[str, float]) -> Point | None:
    """Among the points within the limits: the smallest if there is a deadline, else the fastest."""

    def allowed(point: Point) -> bool:
        return speed in point.figures and all(
            point.figures[LIMITS[name]] >= bound
            if name.startswith("min")
            else point.figures[LIMITS[name]] <= bound
            for name, bound in limits.items()
        )

    front = pareto_front(filter(allowed, points), speed)
    if not front:
        return None
    return front[0] if any(name in limits for name in DEADLINES) else front[-1]
