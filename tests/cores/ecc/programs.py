# SPDX-License-Identifier: Apache-2.0
"""The core's own hardware, with a test's program in place of `base`."""

from functools import cached_property

from coprime import Ecc
from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.firmware import Firmware
from coprime.sim.ports import Ports


class Trusting(Assembler):
    """It lets through what the RTL's assertions must then catch."""

    def prove(self, *_):
        pass


def with_program(write, assembler=Assembler, **options):
    """`write` gives an assembler the command `base`: one operand, and two results."""

    class Programmed(Ecc):
        @cached_property
        def firmware(self):
            asm = assembler(self.plan.longest)
            write(asm)
            return Firmware(self.plan, {asm.part.curve.name: asm})

        def design(self):
            return self.firmware.design(list(self.command("base").jobs))

    return Programmed(**options)


def answers(spec, records, hardware=None):
    with Ports(spec, simulator="verilator", hardware=hardware) as ports:
        for record in records:
            ports.queue(spec.encode(spec.accept(record)))
        return list(ports.drain())
