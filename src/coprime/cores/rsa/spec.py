# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware of the RSA core."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from coprime.cores.rsa import program, registers
from coprime.cores.rsa.commands import Exp, Power, Private, Public
from coprime.cores.rsa.datasheet import datasheet_of
from coprime.cores.rsa.driver import driver_of
from coprime.cores.rsa.instructions import BASE_PITCH, REGISTER_BITS
from coprime.cores.rsa.shape import Size
from coprime.model.calls import Driver
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.devices import Dsp, dsp_option, unsigned_ports
from coprime.model.frames import Operands, ceil_div
from coprime.model.options import DERIVED, Count
from coprime.model.spec import Spec

_PRIME_SLACK = 16
"""How much longer than half of n a prime may be."""


class Rsa(Spec):
    """x^e mod n and the RSA private operation, from plain integers."""

    core: ClassVar[str] = "rsa"
    summary: ClassVar[str] = "RSA from the key alone: verify, sign with a checked CRT, and exponentiate"
    wipes_after_reset: ClassVar[bool] = True
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "rsa2048": {"bits": 2048, "lanes": 32},
        "rsa3072": {"bits": 3072, "lanes": 32},
        "rsa4096": {"bits": 4096, "lanes": 32},
        "rsa2048-verify": {"bits": 2048, "lanes": 2, "public_only": True},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 256, "lanes": 3, "public_only": True},
        {"bits": 259, "lanes": 6, "dsp": "27x27"},
    )

    bits: Count = Field(default=2048, ge=256, le=8192, description="The length of the longest modulus")
    lanes: Count = Field(
        default=DERIVED,
        ge=1,
        le=128,
        description="The number of multipliers; by default an even number near bits / 64, from 8 to 32",
    )
    dsp: Dsp = Field(
        default="25x18", description="The device's multiplier: Intel, UltraScale, 7-series, ECP5 or iCE40"
    )
    public_only: bool = Field(default=False, description="Leave out the commands private and exp")

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"lanes": min(max(2 * ceil_div(options["bits"], 128), 8), 32)}

    @classmethod
    def target_options(cls, target: str) -> Mapping[str, Any]:
        return dsp_option(target)

    @property
    def prime_bits(self) -> int:
        """The length of the longest p, q, dp, dq or qinv."""
        return ceil_div(self.bits, 2) + _PRIME_SLACK

    def _size(self, bits: int) -> Size:
        return Size(bits, *unsigned_ports(self.dsp), self.lanes)

    @cached_property
    def full(self) -> Size:
        """Arithmetic modulo n."""
        return self._size(max(self.bits, self.prime_bits))

    @cached_property
    def half(self) -> Size:
        """Arithmetic modulo a prime."""
        return self._size(self.prime_bits)

    @cached_property
    def register_file(self) -> registers.RegisterFile:
        """Where the registers lie."""
        return registers.lay_out(self.full, None if self.public_only else self.half)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[Power]:
        return [Public(self)] if self.public_only else [Public(self), Private(self), Exp(self)]

    def design(self) -> Design:
        rom = program.assemble(self.full, None if self.public_only else self.half).rom()
        bases = [self.register_file.bases.get(name, 0) for name in registers.NAMES]
        bases += [0] * ((1 << REGISTER_BITS) - len(bases))
        sizes = {"FULL": self.full, "HALF": self.full if self.public_only else self.half}
        return Design(
            "cp_rsa",
            {
                "BITS": self.bits,
                "PRIME_BITS": self.prime_bits,
                "PUBLIC_ONLY": Bits(1, self.public_only),
                "LANES": self.lanes,
                "WORD": self.full.word,
                "DIGIT": self.full.digit,
                **{
                    f"{prefix}_{name.upper()}": getattr(size, name)
                    for prefix, size in sizes.items()
                    for name in ("words", "top", "passes")
                },
                "ADDR_BITS": self.register_file.address_bits,
                "BASES": Bits.packed(BASE_PITCH, bases),
                # Only AMD's LUTs hold a number in less area than a block RAM does.
                "DISTRIBUTED": Bits(1, self.dsp in ("25x18", "27x18")),
                "PROGRAM_WORDS": len(rom.words),
            },
            {"program": rom},
        )

    def derived_values(self) -> Mapping[str, Any]:
        return {} if self.public_only else {"prime_bits": self.prime_bits}

    def driver(self) -> Driver:
        return driver_of(self.commands, self.bits)

    def datasheet(self) -> Datasheet:
        return datasheet_of(self)

    @property
    def settling_cycles(self) -> int:
        """The wipe takes a cycle for each word of the register file."""
        return (1 << self.register_file.address_bits) + 32

    def wiping_operands(self) -> Operands:
        """Any frame will do, for the core wipes itself after each."""
        return {"n": 3, "e": 0, "x": 0}
