# SPDX-License-Identifier: Apache-2.0
"""Sweeping a core's options: every point is verified, simulated and synthesised."""

import itertools
import math
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from coprime.errors import InputError, excerpt
from coprime.explore import sweep_report
from coprime.explore.points import LIMITS, Point, pareto_front, recommend
from coprime.measure.jobs import sweep_job
from coprime.measure.measurement import Measurement
from coprime.measure.runners import run_jobs
from coprime.measure.store import Store, claimed
from coprime.model.options import flag
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.storage import write_atomically
from coprime.synth.report import check_flow

MAX_POINTS = 1000


@dataclass(frozen=True)
class Sweep:
    """A sweep's points, and what follows from them."""

    core: str
    target: str
    route: bool
    limits: Mapping[str, float]
    points: Sequence[Point]

    @property
    def speed(self) -> str:
        """The figure that is traded against area."""
        return "time_us" if self.route else "cycles"

    @property
    def front(self) -> list[Point]:
        """The Pareto front, smallest first."""
        return pareto_front(self.points, self.speed)

    @property
    def recommendation(self) -> Point | None:
        """The best point within the limits. None if there are no limits or no point meets them."""
        return recommend(self.points, self.speed, self.limits) if self.limits else None


def sweep(
    core: type[Spec],
    values: Mapping[str, Sequence[Any]],
    directory: str | Path,
    *,
    options: Mapping[str, Any] | Sequence[Mapping[str, Any]] = (),
    target: str = "xc7",
    route: bool = False,
    limits: Mapping[str, float] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Sweep:
    """Measure every combination of `values`, and write the results and a report to `directory`.

    `options` are the fixed ones, or layers of them. Points that `directory` already holds are not
    measured again. `limits` are named as in `LIMITS`; `scheduler` is a Dask scheduler's address.
    """
    check_flow(target, route)
    _check_request(core, values, limits or {}, route)
    layers = [options] if isinstance(options, Mapping) else options
    combinations = (dict(zip(values, each, strict=True)) for each in itertools.product(*values.values()))
    with activity("Checking the points"):
        points = [_point(core, layers, swept, target, route) for swept in combinations]
    if not any(point.spec for point in points):
        raise InputError(
            f"no point of the sweep is possible; {points[0].label}: {points[0].measurement.reason}"
        )
    result = Sweep(core.core, target, route, limits or {}, points)

    folder = Path(directory)
    with claimed(folder):
        store = Store(folder / "results.json", "explore", ("results.csv", "report.html"))
        todo = {}
        for point in points:
            if point.spec:
                job = sweep_job(point.spec, target, route)
                if found := store.finished(job, swept=point.swept):
                    point.measurement = found
                else:
                    todo[point.key] = job
        finished = run_jobs(todo, jobs, scheduler)
        _save(result, store, folder)
        with activity("Measuring points", len(todo)) as progress, closing(finished):
            for key, measurement in finished:
                for point in points:
                    if point.key == key:
                        point.measurement = measurement
                _save(result, store, folder)
                progress.advance()
    return result


def _check_request(
    core: type[Spec], values: Mapping[str, Sequence[Any]], limits: Mapping[str, float], route: bool
) -> None:
    known = dict.fromkeys(["preset", *(name for each in core.architectures() for name in each.model_fields)])
    for name in values:
        if name not in known:
            raise InputError(
                f"{core.core} has no option {excerpt(name)} to sweep; choose from {', '.join(known)}"
            )
    size = math.prod(len(each) for each in values.values())
    if not values or not size:
        raise InputError("give at least one option and its values, such as --sweep word=16,32")
    if size > MAX_POINTS:
        raise InputError(f"the sweep has {size:,} points and the limit is {MAX_POINTS:,}; split it")
    for name in limits:
        if name not in LIMITS:
            raise InputError(f"there is no limit {excerpt(name)}; choose from {', '.join(LIMITS)}")
        if LIMITS[name] in ("time_us", "fmax_mhz") and not route:
            raise InputError(f"{flag(name)} needs a clock; add --route")


def _point(
    core: type[Spec], layers: Sequence[Mapping[str, Any]], swept: Mapping[str, Any], target: str, route: bool
) -> Point:
    chosen = dict(swept)
    try:
        preset = core.preset_options(str(chosen.pop("preset"))) if "preset" in chosen else {}
        spec = core.layered(core.target_options(target), preset, *layers, chosen)
    except InputError as error:
        return Point(swept, None, "", Measurement("impossible", reason=str(error)))
    return Point(swept, spec, sweep_job(spec, target, route)["key"], Measurement("pending"))


def _save(result: Sweep, store: Store, folder: Path) -> None:
    front, best = result.front, result.recommendation
    header = {"core": result.core, "target": result.target, "route": result.route, "limits": result.limits}
    entries = [
        {
            "key": point.key,
            "swept": point.swept,
            "parameters": point.spec.parameters() if point.spec else None,
            **asdict(point.measurement),
            "on_front": point in front,
            "recommended": point is best,
            "command": point.command,
        }
        for point in result.points
    ]
    store.save(header, entries)
    write_atomically(folder / "results.csv", sweep_report.as_csv(result.points, front).encode())
    page = sweep_report.as_html(header, result.points, front, best, result.speed)
    write_atomically(folder / "report.html", page.encode())
