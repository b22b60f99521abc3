# SPDX-License-Identifier: Apache-2.0
"""The assembler, on words worked out by hand."""

from enum import IntEnum

import pytest

from coprime import Status
from coprime.model.microcode import LABELS, Field, Format, Program
from tests.packages import assert_same_enum, struct_fields


class Op(IntEnum):
    DOUBLE = 1
    JUMP = 2


WORD = Format(
    Field("op", 2, Op), Field("target", 2, ("x", "y", "z")), Field("wait", 1), Field("to", 3, LABELS)
)
OPERATIONS = {"double": {"op": Op.DOUBLE}, "jump": {"op": Op.JUMP}}


def test_registers_and_labels_become_numbers_and_the_listing_names_them():
    program = Program(WORD, OPERATIONS, "A test")
    program.routine("start")
    program.emit("jump", to="again", comment="a label that is defined later")
    program.routine("loop")
    program.emit("double", target=1, wait=False)
    program.label("again")
    program.emit("double", target="z", wait=True)
    rom = program.rom()
    assert (rom.width, rom.words) == (8, [0b10_00_0_010, 0b01_01_0_000, 0b01_10_1_000])
    assert [line.split() for line in rom.listing.splitlines()[3:]] == [
        ["start:"],
        ["0", "82", "start", "jump", "to=again", ";", "a", "label", "that", "is", "defined", "later"],
        ["loop:"],
        ["1", "50", "loop", "double", "target=y"],
        ["again:"],
        ["2", "68", "loop", "double", "target=z", "wait"],
    ]


@pytest.mark.parametrize("operands", [{"target": 4}, {"target": -1}, {"source": 0}])
def test_a_value_that_has_no_place_in_the_word_is_refused(operands):
    with pytest.raises(ValueError, match="target|source"):
        WORD.pack(operands)


def test_a_label_is_defined_once():
    program = Program(WORD, OPERATIONS)
    program.routine("start")
    with pytest.raises(ValueError, match="twice"):
        program.label("start")


def test_packages_are_read_as_the_compiler_sees_them():
    assert_same_enum(Status, "cp_status_pkg", "status_e", "STATUS_")
    assert struct_fields("cp_rns_ring_pkg", "call_t")[0] == ("routine", 3)
