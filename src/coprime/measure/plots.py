# SPDX-License-Identifier: Apache-2.0
"""Plots as SVG text, which needs no library to write and no script to show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from coprime.measure.figures import number
from coprime.measure.templating import render

_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 740, 44, 380
_LETTER_WIDTH, _LINE_HEIGHT = 6.2, 13
# Ticks within a decade, from coarse to fine.
_TICK_STEPS: tuple[Sequence[int], ...] = (
    (10,),
    (10, 20, 50),
    (10, 15, 20, 30, 50, 70),
    (10, 12, 15, 20, 25, 30, 40, 50, 60, 80),
    *(range(10, 100, by) for by in (5, 2, 1)),
)


@dataclass(frozen=True)
class Dot:
    """A point of a scatter plot. `label` is drawn where it fits if `labelled`, and is the tooltip."""

    x: float
    y: float
    label: str
    series: str
    labelled: bool = True


@dataclass(frozen=True)
class Bar:
    """One bar, as a ratio to its baseline."""

    label: str
    ratio: float


class _LogAxis:
    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = math.log10(min(values)), math.log10(max(values))
        margin = max(0.08 * (high - low), 0.04)
        self._low, self._high, self._start, self._end = low - margin, high + margin, start, end

    def at(self, value: float) -> float:
        share = (math.log10(value) - self._low) / (self._high - self._low)
        return round(self._start + share * (self._end - self._start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        """The roundest values that give at least four ticks."""
        decades = range(math.floor(self._low), math.ceil(self._high) + 1)
        for steps in _TICK_STEPS:
            values = [step * 10.0 ** (decade - 1) for decade in decades for step in steps]
            values = [value for value in values if self._low <= math.log10(value) <= self._high]
            if len(values) >= 4:
                break
        return [(self.at(value), number(float(f"{value:.3g}"))) for value in values]


def scatter(dots: Sequence[Dot], x_title: str, y_title: str, staircase: Sequence[Dot] = ()) -> str:
    """A log-log plot with one colour a series. `staircase` joins dots as a Pareto front."""
    dots = [dot for dot in dots if dot.x > 0 and dot.y > 0]
    if not dots:
        return ""
    x = _LogAxis([dot.x for dot in dots], _LEFT, _RIGHT)
    y = _LogAxis([dot.y for dot in dots], _BOTTOM, _TOP)
    placed = [(x.at(dot.x), y.at(dot.y), dot) for dot in dots]
    steps = " ".join(
        f"H{x.at(dot.x)} V{y.at(dot.y)}" if i else f"M{x.at(dot.x)} {y.at(dot.y)}"
        for i, dot in enumerate(staircase)
    )
    return render(
        "coprime.measure",
        "scatter.svg",
        frame=(_LEFT, _RIGHT, _TOP, _BOTTOM),
        x_ticks=x.ticks(),
        y_ticks=y.ticks(),
        titles=(x_title, y_title),
        dots=placed,
        labels=_labels(placed),
        series=list(dict.fromkeys(dot.series for dot in dots)),
        steps=steps,
    )


def bars(heading: str, rows: Sequence[Bar]) -> str:
    """Horizontal bars over baselines of length 1."""
    return render("coprime.measure", "bars.svg", heading=heading, rows=rows)


def _labels(placed: Sequence[tuple[float, float, Dot]]) -> list[tuple[float, float, str]]:
    """A place beside each labelled dot that covers no dot or label. Crowded ones are left out."""
    taken = [(x - 5, x + 5, y - 5, y + 5) for x, y, _ in placed]
    labels = []
    for x, y, dot in placed:
        width = _LETTER_WIDTH * len(dot.label)
        places = (
            [(left, y + rise) for rise in (-7, 16) for left in (x + 7, x - 7 - width)] if dot.labelled else []
        )
        for left, base in places:
            box = (left, left + width, base - _LINE_HEIGHT + 2, base + 1)
            clear = all(box[1] < a or box[0] > b or box[3] < c or box[2] > d for a, b, c, d in taken)
            if clear and box[0] >= _LEFT and box[1] <= _RIGHT + 15:
                taken.append(box)
                labels.append((round(left, 1), round(base, 1), dot.label))
                break
    return labels
