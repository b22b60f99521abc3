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
    WINDOW = 13
    RESIZE = 14


class Length(IntEnum):
    FULL = 0
    THREE_QUARTERS = 1
    HALF = 2
    QUARTER = 3


class Span(IntEnum):
    SIZE = 0
    FULL = 1
    PRIME = 2
    ALL = 3


class Left(IntEnum):
    ZERO = 0
    ACC = 1
    TWICE = 2
    BIT_UP = 3
    ONE = 4
    RADIX = 5
    CEILING = 6


class Right(IntEnum):
    ZERO = 0
    PLUS = 1
    MINUS = 2
    IF_NEGATIVE = 3
    TOWARDS_ZERO = 4
    HALVING = 5
    QUARTERING = 6
    RAISED = 7


class When(IntEnum):
    NEVER = 0
    ALWAYS = 1
    MORE = 2
    NO_MORE = 3
    BAD_FRAME = 4
    PRIVATE = 5
    EXP = 6
    SQUARE = 7
    BIT_CLEAR = 8
    THREE_QUARTERS = 9
    HALF = 10
    QUARTER = 11
    TOP_BIT = 12
    TALLIED = 13


class Need(IntEnum):
    ZERO = 0
    ODD = 1
    NEGATIVE = 2
    NOT_NEGATIVE = 3


REGISTER_BITS = 6
PITCH = 16
MOST_REPEATS = 256

_FLAGS = ("windowed", "fetches", "tabled", "tallies", "sized", "exponent", "to_m", "stores")

WORD = Format(
    Field("parity", 1),
    Field("op", 4, Op),
    Field("span", 2, Span),
    Field("left", 3, Left),
    Field("right", 3, Right),
    Field("test", 4, When),
    Field("need", 2, Need),
    *(Field(flag, 1) for flag in _FLAGS),
    Field("source", REGISTER_BITS, NAMES),
    Field("target", REGISTER_BITS, NAMES),
    Field("next", 10, LABELS),
    Field("count", 13),
)


def _sum(left: Left, right: Right = Right.ZERO) -> Mapping[str, Value]:
    return {"op": Op.ADD, "left": left, "right": right}


OPERATIONS: Mapping[str, Mapping[str, Value]] = {
    **{op.name.lower(): {"op": op} for op in Op},
    "call": {"op": Op.CALL, "test": When.ALWAYS},
    "goto": {"op": Op.JUMP, "test": When.ALWAYS},
    "wipe": {"op": Op.ADD, "span": Span.ALL, "stores": True, "to_m": True},
    "load": _sum(Left.ZERO, Right.PLUS),
    "add": _sum(Left.ACC, Right.PLUS),
    "subtract": _sum(Left.ACC, Right.MINUS),
    "restore": _sum(Left.ACC, Right.IF_NEGATIVE),
    "approach": _sum(Left.ACC, Right.TOWARDS_ZERO),
    "halve": _sum(Left.ACC, Right.HALVING),
    "quarter": _sum(Left.ACC, Right.QUARTERING),
    "double": _sum(Left.TWICE),
    "divide": _sum(Left.TWICE, Right.TOWARDS_ZERO),
    "words_up": _sum(Left.ZERO, Right.RAISED),
    "bit_up": {**_sum(Left.BIT_UP), "test": When.TOP_BIT},
    "one": _sum(Left.ONE),
    "one_half": _sum(Left.ONE, Right.HALVING),
    "one_less": _sum(Left.ONE, Right.MINUS),
    "radix": _sum(Left.RADIX),
    "ceiling_less": _sum(Left.CEILING, Right.MINUS),
}

LEGEND = """\
Arithmetic leaves its result in the accumulator A, and with `stores` in target too. S is source. It is done
count + 1 times, at the present size unless it says full. A value in Montgomery form is that value times R.
  multiply  A S / R, congruent but not reduced     load      S
  add       A + S                                  subtract  A - S
  restore   A + S if A < 0, else A                 approach  A + S if A < 0, else A - S
  halve     A / 2 modulo S                         quarter   A / 4 modulo S, which may be negative
  double    2 A                                    divide    2 A + S if A < 0, else 2 A - S
  one       1                                      one_half  1 / 2 modulo S
  one_less  1 - S                                  radix     2^WORD
  ceiling_less  the ceiling - S
  words_up  S, which is also A, moved up by as many words as keep it below the ceiling
  bit_up    2 A if that is below the ceiling, else A; in `public` and `square` it then stops
x_up and work_up are x and work times 2^WORD. cp_rsa_pkg.sv describes the other instructions."""
