# SPDX-License-Identifier: Apache-2.0
"""The instruction set, as `cp_ecc_pkg.sv` has it, and the names that programs give the registers."""

from collections.abc import Sequence
from enum import IntEnum

from coprime.model.microcode import Field, Format

WINDOW_BITS = 3
"""The bits of `digit` that index a table in the registers."""
COMB_BITS = 4
"""The bits of `digit` that index a table in the constants."""
REGISTER_COUNT = 64
"""There are as many constants."""
MAX_N = 1023
VALID_WORD = 0x3CA5965A
"""A good verdict in its wide form. A bad one is 0, which is 16 flipped bits away."""


class Op(IntEnum):
    IDLE = 0
    ADD = 1
    SUB = 2
    MOVE = 3
    SELECT = 4
    MUL = 5
    TAKE = 6
    MUL_TAKE = 7
    SHIFT = 8
    LESS = 9
    REFUSE = 10
    FAULT = 11
    CALL = 12
    REPEAT = 13
    MOD_P = 14
    MOD_N = 15


class Flow(IntEnum):
    NEXT = 0
    AGAIN = 1
    RETURN = 2
    STOP = 3


PORTS = tuple(f"io{i}" for i in range(5))
"""Operand i arrives in register i, and result i leaves from it."""
SCALARS = tuple(f"k{i}" for i in range(COMB_BITS))
VARIABLES = ("x", "y", "z", "px", "py", "v", "u", "seen", "valid", "exponent")
TEMPORARIES = tuple(f"t{i}" for i in range(21))
TABLES = tuple(f"{axis}{i}" for axis in "xyz" for i in range(1 << WINDOW_BITS))
REGISTERS = (*PORTS, *SCALARS, *VARIABLES, *TEMPORARIES, *TABLES)


def instruction_format(constants: Sequence[str]) -> Format:
    """The instruction word of a program with these constants."""
    return Format(
        Field("op", 4, Op),
        Field("flow", 2, Flow),
        Field("dst", 6, REGISTERS),
        Field("a", 6, REGISTERS),
        Field("b", 7, (*REGISTERS, *constants)),
        Field("indexed", 1),
        Field("n", 10, "labels"),
    )
