# SPDX-License-Identifier: Apache-2.0
"""Solve a time-lock puzzle, X^(2^T) mod M, by T squarings on the modular multiplier."""

import argparse

from coprime.cores.modmul import Modmul
from coprime.demos.timelock.puzzle import solve, unlock
from coprime.errors import InputError, located
from coprime.inputs.arguments import add_spec_options, layers_from_args, spec_from_args
from coprime.model.numbers import parse_power_sum, to_hex
from coprime.output import emit, progress
from coprime.sim import Simulator

MAX_SQUARINGS = 1 << 32
# Each squaring waits for the last, so latency is all that counts, and folds only add to it.
_LOW_LATENCY = {"folds": 0, "no_backpressure": True}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base", metavar="X", default="2", help="the number to square (default 2)")
    parser.add_argument("--squarings", metavar="T", required=True, help="how many times, up to 2^32")
    parser.add_argument("--ciphertext", metavar="Z", help="also print the message, Z XOR the result, as text")
    add_spec_options(parser, Modmul)


def main(args: argparse.Namespace) -> int:
    base, squarings = _natural("--base", args.base), _natural("--squarings", args.squarings)
    ciphertext = None if args.ciphertext is None else _natural("--ciphertext", args.ciphertext)
    if squarings > MAX_SQUARINGS:
        raise InputError("--squarings is past the limit of 2^32; no simulation would finish")
    if all(layer.get("modulus") is None for layer in layers_from_args(args, Modmul)):
        raise InputError("--modulus is needed; give it or a --preset")
    spec = spec_from_args(args, Modmul, defaults=_LOW_LATENCY)
    if base >> spec.bits:
        base %= spec.modulus  # It would not fit the port.

    with Simulator(spec, args.simulator) as core, progress("Squaring", max(squarings, 1)) as advance:
        solution = solve(core, base, squarings, advance)

    fields: dict[str, object] = {"r": to_hex(solution.r), "squarings": squarings, "cycles": solution.cycles}
    if ciphertext is not None:
        fields["message"] = unlock(solution.r, ciphertext).decode("ascii", "backslashreplace")
    if args.json:
        emit(fields)
    else:
        for name, value in fields.items():
            print(f"{name} = {value!r}" if name == "message" else f"{name} = {value}")
    return 0


def _natural(flag: str, text: str) -> int:
    with located(flag):
        value = parse_power_sum(text)
    if value < 0:
        raise InputError(f"{flag} is negative; give 0 or more")
    return value
