# SPDX-License-Identifier: Apache-2.0
"""Push operands through the simulated RTL, and check each result."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import tee
from typing import Any

from coprime.errors import InputError, located
from coprime.inputs.arguments import (
    add_form_options,
    add_json_option,
    add_simulator_option,
    form_from_args,
    output_path,
    spec_from_args,
)
from coprime.inputs.records import Record, read_records
from coprime.inputs.spool import spooled
from coprime.inputs.values import parse_quantity, refuse_bare_digits
from coprime.model.frames import Operands, Quantity
from coprime.model.numbers import to_hex
from coprime.model.spec import Spec
from coprime.output import emit, progress
from coprime.sim import Result, Simulator

_SHOWN_DIGITS = 1100  # Without --json, longer values are shortened.


@dataclass(frozen=True)
class _Job:
    where: str
    operands: Operands
    expected: Operands


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "operands", metavar="OPERAND", nargs="*", help="decimal or 0x hex; a polynomial is 1,-2,3"
    )
    parser.add_argument("--input", metavar="FILE", help="JSON, JSON Lines, CSV or TSV; - is standard input")
    parser.add_argument(
        "--command", metavar="NAME", help="for a core with several; a record's `command` field overrides it"
    )
    parser.add_argument("--hex", action="store_true", help="read numbers without a prefix as hex")
    parser.add_argument("--waves", metavar="FILE", type=output_path, help="write a VCD waveform")
    add_simulator_option(parser)
    add_form_options(parser)
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    spec = spec_from_args(args, args.core)
    if args.command is not None and not spec.names_commands:
        raise InputError(f"{spec.core} has one command, so it takes no --command")
    failed = False
    with spooled(_checked(spec, _records(spec, args), args.command, args.hex)) as (count, waiting):
        jobs, fed = tee(waiting)
        with (
            Simulator(spec, args.simulator, args.waves, **form_from_args(args)) as core,
            progress("Running records", count) as advance,
        ):
            results = core.stream(job.operands for job in fed)
            for job in jobs:
                with located(job.where):
                    result = next(results)
                if args.json:
                    emit(_as_json(result))
                else:
                    _print_result(spec, job, result)
                failed |= not _meets_expectation(spec, job, result) or not result.ok
                advance()
    return int(failed)


def _records(spec: Spec, args: argparse.Namespace) -> Iterator[Record]:
    operands = spec.command(args.command).operands
    names = [quantity.name for quantity in operands]
    needed = [quantity.name for quantity in operands if not quantity.optional]
    if args.input is not None and args.operands:
        raise InputError("give operands or --input, not both")
    if args.input is not None:
        return read_records(args.input, needed)
    if len(args.operands) not in (len(needed), len(names)):
        raise InputError(f"give the operands {' '.join(names)}, or --input FILE; found {len(args.operands)}")
    given = names if len(args.operands) == len(names) else needed
    return iter([Record("record 1", dict(zip(given, args.operands, strict=True)))])


def _checked(spec: Spec, records: Iterable[Record], usual: str | None, bare_hex: bool) -> Iterator[_Job]:
    def values(record: Record, quantities: Iterable[Quantity]) -> dict[str, Any]:
        found = {}
        for quantity in quantities:
            if (value := record.get(quantity.name)) is not None:
                if record.says_hex and not bare_hex:
                    refuse_bare_digits(quantity.name, value)
                found[quantity.name] = parse_quantity(quantity, value, bare_hex)
        return found

    with progress("Checking records") as advance:
        for record in records:
            with located(record.where):
                command = spec.command(record.get("command") or usual)
                operands = command.accept(values(record, command.operands))
                job = _Job(record.where, operands, values(record, command.results))
            yield job
            advance()


def _meets_expectation(spec: Spec, job: _Job, result: Result) -> bool:
    wrong = spec.unmet_expectations(job.operands, job.expected, result.values)
    if wrong:
        print(
            f"coprime: {job.where}: the core's {wrong[0]} differs from the one in the record", file=sys.stderr
        )
    return not wrong


def _as_json(result: Result) -> dict[str, Any]:
    values = {
        name: to_hex(value) if isinstance(value, int) else value for name, value in result.values.items()
    }
    timing = {"cycles": result.cycles, "total_cycles": result.total_cycles, "done_at": result.done_at}
    return {**values, "status": result.status.label, **timing}


def _print_result(spec: Spec, job: _Job, result: Result) -> None:
    print(
        f"{job.where}: {result.status.label} in {result.cycles:,} cycles ({result.total_cycles:,} in total)"
    )
    for name, value in result.values.items():
        text = str(value) if isinstance(value, list) or abs(value) < 10 else to_hex(value)
        if len(text) > _SHOWN_DIGITS:
            size = (
                f"{len(value):,} coefficients" if isinstance(value, list) else f"{value.bit_length():,} bits"
            )
            text = f"{text[:34]}...{text[-16:]} ({size}; --json prints them all)"
        print(f"  {name} = {text}")
    if result.ok:
        print(f"  checked: {spec.command_for(job.operands).claim}")
