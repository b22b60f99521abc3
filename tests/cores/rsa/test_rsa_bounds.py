# SPDX-License-Identifier: Apache-2.0
"""Each bound that the RSA core asserts, with a fault in its program that breaks that bound."""

import shutil
from dataclasses import replace

import pytest

from coprime import CheckError
from coprime.bundle import hardware_of
from coprime.bundle.rendering import memory_file
from coprime.cores.rsa.program import assemble
from coprime.sim import ports
from coprime.sim.build import simulator_program
from tests.cores.rsa.builds import SMALL
from tests.support import planted

PRIVATE = SMALL.command("private")


def signs(hardware=None):
    operands = PRIVATE.accept(next(PRIVATE.corner_cases()))
    with ports.Ports(SMALL, simulator="verilator", hardware=hardware) as core:
        core.queue(SMALL.encode(operands))
        list(core.drain())


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Replaces the instruction at `offset` from the last with a comment. The simulator reads its ROM when
    it starts, so a copy of the sound one serves."""

    def replace_instruction(comment, offset, mnemonic, operands):
        program, hardware = assemble(SMALL.plan), hardware_of(SMALL)
        steps = program.instructions
        place = max(i for i, each in enumerate(steps) if each.comment.startswith(comment)) + offset
        steps[place] = replace(steps[place], mnemonic=mnemonic, operands=operands)
        copy = shutil.copy(simulator_program(hardware, "verilator", trace=False), tmp_path)
        [name] = hardware.roms
        (tmp_path / name).write_text(memory_file(program.rom().width, program.rom().words))
        monkeypatch.setattr(ports, "simulator_program", lambda *_: tmp_path / copy)

    return replace_instruction


FAULTS = {
    "a factor is not below R/4": ("the accumulator held k", 0, "subtract", {"source": "k", "count": 1}),
    "a short step drops upper words of its source": ("m1 = x^dp", 0, "load", {"source": "n"}),
    "a short result leaves upper words": ("m2 = x^dq", 0, "load", {"stores": True, "target": "n"}),
    "drops upper words of the accumulator": ("h = (m1", -3, "one", {"span": "full", "left": "ceiling"}),
    "calls go too deep": ("m = 1 / 2^DIGIT", 1, "call", {"next": "leave"}),
    "a return has no call": ("m2 = x^dq", 0, "return", {}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_in_the_program_fires_an_assertion(plant, message):
    plant(*FAULTS[message])
    with pytest.raises(CheckError, match=message):
        signs()


@pytest.mark.slow
def test_a_product_of_r_over_8_fires_an_assertion():
    """With m near R / 2^(DIGIT+2), both factors are in range and no partial sum overflows."""
    size = SMALL.plan.half
    place, bit = divmod(size.r_bits - size.digit - 2, size.word)
    too_large = f".m(m | WORD'(read_index == {place + 1}) << {bit}), .t(partial)"
    with pytest.raises(CheckError, match="a product is past its bound of R/8"):
        signs(planted(hardware_of(SMALL), "cp_rsa_datapath", ".m, .t(partial)", too_large))
