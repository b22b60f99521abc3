# SPDX-License-Identifier: Apache-2.0
"""Measure the papers' configurations and their rivals, against the targets."""

import argparse
from dataclasses import asdict
from pathlib import Path

from coprime.bench.run import Benchmark, benchmark
from coprime.cli.commands._jobs import add_job_options
from coprime.errors import display_path
from coprime.inputs.arguments import add_json_option
from coprime.measure.figures import number
from coprime.output import emit, print_table

_COLUMNS = (
    "cycles",
    "chained_cycles",
    "driver_cycles",
    "lut",
    "ff",
    "dsp",
    "bram18",
    "elut",
    "cost",
    "fmax_mhz",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_options(parser)
    parser.add_argument("--quick", action="store_true", help="a few small cases of each core")
    parser.add_argument(
        "--only", metavar="TEXT", action="append", default=[], help="cases whose names hold TEXT"
    )
    parser.add_argument("--skip", metavar="TEXT", action="append", default=[], help="leave out such cases")
    parser.add_argument(
        "--no-measure",
        action="store_true",
        help="only find the cases that have changed, and mark them on the pages",
    )
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    result = benchmark(
        args.output,
        args.core.core if args.core else None,
        only=args.only,
        skip=args.skip,
        quick=args.quick,
        measure=not args.no_measure,
        jobs=args.jobs,
        scheduler=args.scheduler,
    )
    if args.json:
        for row in result.rows:
            goals = [
                {**asdict(each.goal), "value": each.value, "verdict": each.word}
                for each in result.verdicts
                if each.row is row
            ]
            emit({"core": row.case.core, "case": row.case.name, **asdict(row.measurement), "goals": goals})
    else:
        _print(result)
    failed = any(row.measurement.status != "ok" for row in result.rows)
    return int(failed or any(verdict.word == "MISSED" for verdict in result.verdicts))


def _print(result: Benchmark) -> None:
    columns = [name for name in _COLUMNS if any(name in row.figures for row in result.rows)]
    table = [["core", "case", *columns, ""]]
    for row in result.rows:
        figures = [number(row.figures[name]) if name in row.figures else "-" for name in columns]
        waiting = "changed since it was measured" if row.is_stale else "not measured"
        note = waiting if row.measurement.status == "pending" else row.measurement.reason
        table.append([row.case.core, row.case.name, *figures, note])
    print_table(table, header=True)
    if result.verdicts:
        print("\nTargets")
        print_table([verdict.cells for verdict in result.verdicts], "  ")
    print(f"\nBeside the papers' figures: {Path(display_path(result.page.parent), result.page.name)}")
