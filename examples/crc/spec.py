# SPDX-License-Identifier: Apache-2.0
"""The options and the hardware."""

from functools import cached_property

from coprime.cores.crc.commands import Checksum
from coprime.cores.crc.plan import Plan
from pydantic import Field

from coprime.model.design import Bits, Datasheet, Design
from coprime.model.options import Count
from coprime.model.spec import Spec


class Crc(Spec):
    core, summary = "crc", "32-bit cyclic redundancy checks"
    presets = {"ethernet": {"poly": 0x04C11DB7}, "castagnoli": {"poly": 0x1EDC6F41}}
    examples = ({"poly": 0x1EDC6F41},)

    poly: Count = Field(default=0x04C11DB7, ge=1, le=2**32 - 1, description="The polynomial, without x^32")

    @cached_property
    def plan(self) -> Plan:
        return Plan(taps=int(f"{self.poly:032b}"[::-1], 2))

    def build_commands(self) -> list[Checksum]:
        return [Checksum(self.plan)]  # The first is the default.

    def design(self) -> Design:
        return Design("cp_crc", {"TAPS": Bits(32, self.plan.taps)})

    def datasheet(self) -> Datasheet:
        return Datasheet(method="A shift register, unrolled.", timing="A beat a cycle.", limits="None.")
