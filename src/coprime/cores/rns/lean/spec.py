# SPDX-License-Identifier: Apache-2.0
"""The lean architecture: unreduced base extension in bare DSP blocks, with binary ports."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.rns.bases import BasePair
from coprime.cores.rns.lean import bases as lean_bases
from coprime.cores.rns.lean.command import LeanModular
from coprime.cores.rns.lean.schedule import schedule
from coprime.cores.rns.lean.shape import Shape
from coprime.cores.rns.lean.tables import constant_roms
from coprime.cores.rns.spec import Rns
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED, Count

_OPS = ("montmul", "mul", "exp")
_FEWEST_PASSES = 4
"""With fewer passes over a matrix, the one modular multiplier cannot keep up with the lanes."""
_MOST_DEFAULT_LANES = 29
"""With the modular multiplier's three, 32 DSP blocks."""


class Lean(Rns):
    """`--arch lean`."""

    summary = "Base extension accumulated unreduced, one DSP a lane; operands and results in plain binary"
    presets = {
        "rsa1024-lean": {"bits": 1024, "op": "exp"},
        "rsa2048-lean": {"bits": 2048, "op": "exp"},
        "rsa3072-lean": {"bits": 3072, "op": "exp"},
        "rsa4096-lean": {"bits": 4096, "op": "exp"},
    }
    examples = (
        {"bits": 8, "op": "exp", "window": 2},
        {"bits": 70, "op": "mul", "units": 3},
        {"bits": 40, "op": "exp", "timing": "variable", "units": 6},
        {"bits": 160, "op": "montmul", "units": 9},
    )

    arch: Literal["lean"] = Field(
        default="lean", description="Bare multiply-accumulate lanes and binary ports"
    )
    units: Count = Field(
        default=DERIVED,
        ge=2,
        le=64,
        description="Lanes, of one DSP each; by default what stays busy, up to 29",
    )
    window: Count = Field(
        default=4,
        ge=1,
        le=6,
        description="For constant-time exp: the exponent bits that each multiplication takes",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        elements = lean_bases.select_lean_bases(options["bits"]).channels + 1
        passes = max(_FEWEST_PASSES, ceil_div(elements, _MOST_DEFAULT_LANES))
        return {"units": max(2, ceil_div(elements, passes))}

    @model_validator(mode="after")
    def _only_generic_osbe(self) -> Self:
        if self.extension != "osbe":
            raise InputError(
                f"--arch lean extends by OSBE only; --extension {self.extension} needs --arch ring"
            )
        if self.moduli != "generic":
            raise InputError(f"--arch lean has generic moduli only; --moduli {self.moduli} needs --arch ring")
        return self

    @property
    def bases(self) -> BasePair:
        return lean_bases.select_lean_bases(self.bits)

    @cached_property
    def shape(self) -> Shape:
        """How the vectors are cut to fit the lanes."""
        return Shape(self.bits, self.bases.channels, self.units)

    def key_constants(self, n: int) -> dict[str, list[int]]:
        """What a host supplies with the modulus n, as 18-bit fields by the names of the frame's slots."""
        self.validate_operands({"n": n})
        return lean_bases.key_constants(self.bases, n)

    # ---- The hardware ----

    @property
    def _window(self) -> int:
        return self.window if self.op == "exp" and self.constant_time else 1

    def build_commands(self) -> Sequence[LeanModular]:
        return [LeanModular(self)]

    def design(self) -> Design:
        plan = schedule(self.shape)
        roms = constant_roms(self.bases, self.shape)
        parameters = {
            "BITS": self.bits,
            "OP": _OPS.index(self.op),
            "CONSTANT_TIME": self.constant_time,
            "WINDOW": self._window,
            "CHANNELS": self.bases.channels,
            "LANES": self.units,
            "BLOCK": self.shape.block,
            "MATRIX_ROWS": len(roms["matrix"].words),
            "MATRIX_PROGRAM": len(plan.matrix.rom.words),
            "CHANNEL_PROGRAM": len(plan.channels.rom.words),
        }
        return Design(
            "cp_rns_lean",
            {**parameters, "MATRIX_ENTRIES": plan.matrix.entries, "CHANNEL_ENTRIES": plan.channels.entries},
            {**roms, "matrix_program": plan.matrix.rom, "channel_program": plan.channels.rom},
        )

    def derived_values(self) -> Mapping[str, Any]:
        factors_a, factors_b = lean_bases.key_factors(self.bases)
        return {
            **super().derived_values(),
            "key_factors_a": list(factors_a),
            "key_factors_b": list(factors_b),
        }

    # ---- Cycles, from the schedule ----

    @property
    def multiplication_cycles(self) -> int:
        """What each multiplication of a chain is scheduled to take."""
        return schedule(self.shape).cycles["multiply"]

    def scheduled_cycles(self, exponent: int = 0) -> int:
        """The `cycles` of one operation. The exponent counts only under `--timing variable`."""
        blocks = self.shape.blocks
        calls = {"emit": blocks, "absorb": 2 * (blocks - 1), "open": 1, "rescale": 1, "extend": 1}
        if self.op != "exp":
            calls |= {"absorb": 3 * (blocks - 1), "open": 2, "rescale": 2, "multiply": 1 + (self.op == "mul")}
        elif self.constant_time:
            products = self.bits + ceil_div(self.bits, self.window) + 2**self.window + 1
            calls |= {"extend": 2, "one": 2, "multiply": products}
        else:
            calls |= {"one": 1, "multiply": max(exponent.bit_length() + exponent.bit_count(), 2)}
        cycles = schedule(self.shape).cycles
        return self.shape.beats + 4 + sum(count * cycles[name] for name, count in calls.items())

    def datasheet(self) -> Datasheet:
        return Datasheet(self._method(), self._timing(), self._limits(), {"Per-key constants": _KEY_SECTION})

    def _method(self) -> str:
        return (
            f"RNS Montgomery multiplication on two bases of {self.bases.channels} 18-bit primes, with the "
            'operand-scaling base extension of Debelle, Tisserand and Bigou ("RNS Base Extension through '
            f'Operand Scaling on FPGA for Large Integers") on signed digits. {self.units} lanes accumulate '
            "the extensions unreduced, and one modular multiplier does the rest. The core converts from and "
            "to binary, and the result is fully reduced."
        )

    def _timing(self) -> str:
        each = f"A multiplication within a chain takes {self.multiplication_cycles:,} cycles."
        if not self.constant_time:
            return (
                f"`cycles` is {self.scheduled_cycles(1):,} for e = 0 or 1. Each bit of e below its top one "
                f"adds a multiplication, or two if it is set. {each} The timing reveals e."
            )
        window = (
            f" The exponent is taken {self.window} bits at a time; it selects RAM addresses and nothing else."
            if self.op == "exp"
            else ""
        )
        return (
            f"`cycles` is {self.scheduled_cycles():,}, whatever the operands and the status. {each}{window}"
        )

    def _limits(self) -> str:
        factors = "x" if self.op == "exp" else "a or b"
        return (
            f"n is from 2 to 2^{self.bits} - 1 and may be even, but no modulus of base A may divide it: "
            f"`key_a` does not exist then. If {factors} is n or more, the status is bad-operand. Input bits "
            f"outside the slots are ignored, and so are bits {self.bits} and up of each binary number."
        )


_KEY_SECTION = """\
The first four slots depend on n alone, so a host computes them once for each key. The lists `base_a`,
`base_b`, `key_factors_a` and `key_factors_b`, and the product A, are in `manifest.json`. A signed
residue is any member of the class from -2^17 to 2^17 - 1, in 18-bit two's complement. In Python,
`spec.key_constants(n)` gives all four. The core cannot check them: constants of another key give a
wrong result with the status ok."""
