# SPDX-License-Identifier: Apache-2.0
"""The core's one command."""

from coprime.cores.crc.plan import Plan

from coprime.model.frames import Operands, Outcome, Status
from coprime.model.string_commands import String, StringCommand
from coprime.model.strings import pieces


class Checksum(StringCommand[Plan]):
    name, code, summary = "checksum", 1, "The CRC of a message."
    takes = (String("message", "Any number of bytes", None),)  # No length: it is streamed.
    gives = (String("crc", "Its CRC, low byte first", 4),)
    cycle_limit = 4  # For the empty message. Each beat that a message fills adds `beat_cycles`, 1 by default.

    def reference(self, operands: Operands) -> Outcome:
        crc = 0xFFFFFFFF
        for byte in (byte for piece in pieces(operands["message"]) for byte in piece):
            crc ^= byte
            for _ in range(8):
                crc = crc >> 1 ^ self.plan.taps * (crc & 1)
        return Outcome(Status.OK, {"crc": (crc ^ 0xFFFFFFFF).to_bytes(4, "little")})
