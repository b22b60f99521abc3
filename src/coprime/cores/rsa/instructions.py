# SPDX-License-Identifier: Apache-2.0
"""The instruction set. `cp_rsa_pkg.sv` holds the same, and says what each name means."""

from collections.abc import Mapping
from enum import IntEnum

from coprime.cores.rsa.registers import NAMES
from coprime.model.microcode import LABELS, Field, Format, Value


class Op(IntEnum):
    ADD = 0
    MULTIPLY = 1
    POINT = 2
    FETCH = 3
    JUMP = 4
    CALL = 5
    RETURN = 6
    REQUIRE = 7
    CONFIRM = 8
    HEADER = 9
    INPUT = 10
    FINISH = 11
    OUTPUT = 12


class Length(IntEnum):
    FULL = 0
    HALF = 1
    ALL = 2


class Left(IntEnum):
    ZERO = 0
    ACC = 1
    TWICE = 2
    BIT_UP = 3
    WORD_UP = 4
    ONE = 5
    RADIX = 6
    CEILING = 7


class Right(IntEnum):
    ZERO = 0
    PLUS = 1
    MINUS = 2
    IF_NEGATIVE = 3
    TOWARDS_ZERO = 4
    HALVING = 5


class When(IntEnum):
    NEVER = 0
    ALWAYS = 1
    MORE = 2
    BAD_FRAME = 3
    PRIVATE = 4
    EXP = 5
    BIT_SET = 8
    BIT_CLEAR = 9
    TOP_WORD = 10
    TOP_BIT = 11


class Need(IntEnum):
    ZERO = 0
    ODD = 1
    NEGATIVE = 2


REGISTER_BITS = 6
BASE_PITCH = 16

WORD = Format(
    Field("op", 4, Op),
    Field("size", 2, Length),
    Field("left", 3, Left),
    Field("right", 3, Right),
    Field("test", 4, When),
    Field("need", 2, Need),
    *(Field(flag, 1) for flag in ("indexed", "fresh", "sized", "exponent", "to_m", "stores")),
    Field("source", REGISTER_BITS, NAMES),
    Field("target", REGISTER_BITS, NAMES),
    Field("next", 8, LABELS),
    Field("count", 13),
)


def _sum(left: Left, right: Right = Right.ZERO) -> Mapping[str, Value]:
    return {"op": Op.ADD, "left": left, "right": right}


OPERATIONS: Mapping[str, Mapping[str, Value]] = {
    **{op.name.lower(): {"op": op} for op in Op},
    "call": {"op": Op.CALL, "test": When.ALWAYS},
    "goto": {"op": Op.JUMP, "test": When.ALWAYS},
    "wipe": {"op": Op.ADD, "size": Length.ALL, "stores": True, "to_m": True},
    "load": _sum(Left.ZERO, Right.PLUS),
    "add": _sum(Left.ACC, Right.PLUS),
    "subtract": _sum(Left.ACC, Right.MINUS),
    "restore": _sum(Left.ACC, Right.IF_NEGATIVE),
    "halve": _sum(Left.ACC, Right.HALVING),
    "double": _sum(Left.TWICE),
    "divide": _sum(Left.TWICE, Right.TOWARDS_ZERO),
    "word_up": {**_sum(Left.WORD_UP), "test": When.TOP_WORD},
    "bit_up": {**_sum(Left.BIT_UP), "test": When.TOP_BIT},
    "one": _sum(Left.ONE),
    "one_less": _sum(Left.ONE, Right.MINUS),
    "radix": _sum(Left.RADIX),
    "ceiling_less": _sum(Left.CEILING, Right.MINUS),
}

LEGEND = """\
Arithmetic leaves its result in the accumulator A, and with `stores` in target too. S is source. It is
done count + 1 times, at full size unless it says half. A value in Montgomery form is that value times R.
  multiply  A S / R, congruent but not reduced     load      S
  add       A + S                                  subtract  A - S
  restore   A + S if A < 0, else A                 halve     A / 2 modulo S
  double    2 A                                    divide    2 A + S if A < 0, else 2 A - S
  one       1                                      one_less  1 - S
  radix     2^WORD                                 ceiling_less  the power of two above the top word - S
  word_up   A moved up a word if its top word is zero; in `public` it stops when that is not zero
  bit_up    2 A if the top word's top bit is clear; in `public` it stops when that is set
cp_rsa_pkg.sv describes the other instructions."""
