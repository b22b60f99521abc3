# SPDX-License-Identifier: Apache-2.0
"""Sweep options, and find the configurations worth building."""

import argparse
import math
import re
from dataclasses import asdict
from pathlib import Path

from coprime.cli.commands._jobs import add_job_options
from coprime.cli.commands.synth import add_flow_options, chosen_target
from coprime.errors import CheckError, InputError, display_path, excerpt, without
from coprime.explore.points import LIMITS
from coprime.explore.sweep_report import columns_of, describe_counts, describe_limits
from coprime.explore.sweeps import MAX_POINTS, Sweep, sweep
from coprime.inputs.arguments import add_json_option, layers_from_args, options_by_name, warn_if_overridden
from coprime.measure.figures import number, title
from coprime.model.configuration import given_in
from coprime.model.options import flag
from coprime.output import emit, harmless, print_table

OWN_OPTIONS = tuple(LIMITS)
"""A core's option of one of these names is set by the limit."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sweep",
        metavar="OPTION=V1,V2",
        action="append",
        required=True,
        help=f"values, or a range such as 1..8; repeat it to cross options (up to {MAX_POINTS:,} points)",
    )
    add_flow_options(parser)
    add_job_options(parser)
    add_json_option(parser)
    group = parser.add_argument_group("limits, for a recommendation")
    for name, figure in LIMITS.items():
        group.add_argument(flag(name), metavar="N", type=_bound, help=title(figure))


def main(args: argparse.Namespace) -> int:
    limits = {name: getattr(args, name) for name in LIMITS if getattr(args, name) is not None}
    budgets = {name: int(bound) for name, bound in limits.items() if name in options_by_name(args.core)}
    swept, (preset, config, flags) = _swept_values(args.sweep), layers_from_args(args, args.core)
    for name in args.core.all_presets().keys() & set(swept.get("preset", ())):
        warn_if_overridden(args.core, name, config, {**preset, **given_in(flags)})
    result = sweep(
        args.core,
        swept,
        args.output,
        options=[preset, config, flags, budgets],
        target=chosen_target(args),
        route=args.route,
        limits=limits,
        jobs=args.jobs,
        scheduler=args.scheduler,
    )
    if args.json:
        front, best = result.front, result.recommendation
        for point in result.points:
            marks = {"on_front": point in front, "recommended": point is best, "command": point.command}
            emit({"swept": point.swept, **asdict(point.measurement), **marks})
    else:
        _print(result, Path(args.output))
    if limits and result.recommendation is None:
        raise CheckError(
            f"no measured point is within {describe_limits(limits)}; sweep further or relax a limit"
        )
    return int(any(point.measurement.status == "failed" for point in result.points))


def _bound(text: str) -> float:
    try:
        if math.isfinite(value := float(text)) and value >= 0:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be a number, 0 or more")


def _swept_values(texts: list[str]) -> dict[str, list[str]]:
    swept: dict[str, list[str]] = {}
    for text in texts:
        name, _, listed = text.partition("=")
        name = name.strip().lstrip("-").replace("-", "_")
        values = [value for item in listed.split(",") for value in _expanded(item.strip())]
        if not values:
            raise InputError(f"--sweep {excerpt(text)} has no values; write OPTION=V1,V2")
        swept[name] = list(dict.fromkeys([*swept.get(name, []), *values]))
    return swept


def _expanded(item: str) -> list[str]:
    if not (ends := re.fullmatch(r"([0-9]{1,18})\.\.([0-9]{1,18})", item)):
        return [item] if item else []
    values = range(int(ends[1]), int(ends[2]) + 1)
    if len(values) > MAX_POINTS:
        raise InputError(
            f"the range {item} has {len(values):,} points and the limit is {MAX_POINTS:,}; split it"
        )
    return [str(value) for value in values]


def _print(result: Sweep, folder: Path) -> None:
    print(f"{len(result.points)} points: {describe_counts(result.points)}")
    for point in result.points:
        if point.measurement.reason:
            print(
                harmless(
                    without(map(str, point.swept.values()), f"  {point.label}: {point.measurement.reason}")
                )
            )
    if front := result.front:
        columns = columns_of(front)
        print(f"\nPareto front (elut against {result.speed})")
        rows = [[point.label, *(number(point.figures[name]) for name in columns)] for point in front]
        print_table([["", *columns], *rows], "  ", header=True)
    if best := result.recommendation:
        print(f"\nRecommended within {describe_limits(result.limits)}: {best.label}\n  {best.command}")
    print(f"\nReport: {Path(display_path(folder), 'report.html')}")
