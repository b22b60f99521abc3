# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware of the RSA core."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from coprime.cores.rsa import program
from coprime.cores.rsa.commands import Exp, Power, Private, Public, Square
from coprime.cores.rsa.datasheet import datasheet_of
from coprime.cores.rsa.driver import driver_of
from coprime.cores.rsa.instructions import PITCH, Length
from coprime.cores.rsa.plan import Plan
from coprime.cores.rsa.registers import NAMES
from coprime.model.calls import Driver
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.devices import Dsp, dsp_option, unsigned_ports
from coprime.model.frames import Operands, ceil_div
from coprime.model.options import DERIVED, Count
from coprime.model.spec import Spec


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
        "rsa3072-verify": {"bits": 3072, "lanes": 2, "public_only": True},
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 256, "lanes": 3, "public_only": True},
        {"bits": 261, "lanes": 8, "dsp": "27x27"},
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

    @cached_property
    def plan(self) -> Plan:
        """What the options come to."""
        return Plan(self.bits, self.lanes, *unsigned_ports(self.dsp), self.public_only)

    # ---- The hardware ----

    def build_commands(self) -> Sequence[Power]:
        kinds = (Public, Square) if self.public_only else (Public, Private, Exp, Square)
        return [kind(self.plan) for kind in kinds]

    def design(self) -> Design:
        plan = self.plan
        rom = program.assemble(plan).rom()
        tables = {"WORDS": "words", "PASSES": "passes", "TOPS": "top"}
        return Design(
            "cp_rsa",
            {
                "BITS": plan.bits,
                "PRIME_BITS": plan.prime_bits,
                "PUBLIC_ONLY": Bits(1, plan.public_only),
                "LANES": plan.lanes,
                "WORD": plan.word,
                "DIGIT": plan.digit,
                **{
                    name: Bits.packed(PITCH, (getattr(plan.sizes[length], field) for length in Length))
                    for name, field in tables.items()
                },
                "LOOPS": Bits(1, plan.half.loops),
                "ADDR_BITS": plan.register_file.address_bits,
                "BASES": Bits.packed(PITCH, (plan.register_file.bases.get(name, 0) for name in NAMES)),
                # Only AMD's LUTs hold a number in less area than a block RAM does.
                "DISTRIBUTED": Bits(1, self.dsp in ("25x18", "27x18")),
                "PROGRAM_WORDS": len(rom.words),
            },
            {"program": rom},
        )

    def derived_values(self) -> Mapping[str, Any]:
        return {} if self.public_only else {"prime_bits": self.plan.prime_bits}

    def driver(self) -> Driver:
        return driver_of(self.commands, self.bits)

    def datasheet(self) -> Datasheet:
        return datasheet_of(self.plan)

    @property
    def settling_cycles(self) -> int:
        return self.plan.wipe_cycles

    def wiping_operands(self) -> Operands:
        """Any frame will do, for the core wipes itself after each."""
        return {"n": 3, "e": 0, "x": 0}
