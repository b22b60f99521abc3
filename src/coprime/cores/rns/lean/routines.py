# SPDX-License-Identifier: Apache-2.0
"""The routines of `cp_rns_lean_pkg::routine_e`, each as jobs that give the right result one after another.

`schedule.py` then overlaps them. An extension's first pass finds v along with its first residues,
and must wait for v to be folded before it can add that last term. The channel unit is idle for that
time too, so routines are cut there: the cycles that a call costs are hidden.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from functools import partial

from coprime.cores.rns.lean.jobs import ChannelJob, Check, Job, Left, MatrixJob, Right
from coprime.cores.rns.lean.shape import Shape
from coprime.cores.rns.lean.tables import Constant

_A, _B = False, True
_RUNNING_VALUE = ("z", "digits", "subtrahend", "table")


class Routine(IntEnum):
    """What `cp_rns_lean_script` can call."""

    OPEN = 0
    ABSORB = 1
    RESCALE = 2
    ONE = 3
    EXTEND = 4
    MULTIPLY = 5
    EMIT = 6
    COMPARE = 7


def routines(shape: Shape) -> dict[Routine, list[Job]]:
    """Every routine that a core of this shape has."""
    found = {
        Routine.OPEN: list(_absorb(shape, subtract=False)),
        Routine.ABSORB: list(_absorb(shape, subtract=True)),
        Routine.RESCALE: _start(shape, Left.Z, Constant.RESCALE),
        Routine.ONE: _start(shape, Left.ONE, Constant.ONE),
        Routine.EXTEND: list(_extend_to_a(shape, multiply=False)),
        Routine.MULTIPLY: [
            *_extend_to_a(shape, multiply=True),
            *_extend_to_b(shape),
            _begin_extension(shape, _B),
        ],
        Routine.EMIT: _emit(shape),
    }
    return found | {Routine.COMPARE: list(_compare(shape))} if shape.checks_constants else found


def _fold(elements: range, base_b: bool, *to: str, subtract: bool = False) -> ChannelJob:
    constant = Constant.FOLD_B if base_b else Constant.FOLD_A
    return ChannelJob(elements, base_b, Left.SUM, constant, to, subtract)


def _begin_extension(shape: Shape, from_b: bool, *, extract: bool = False) -> MatrixJob:
    row = shape.extension_row(from_b, 0) + 1
    return MatrixJob(row, shape.channels, base_b=from_b, from_one=True, extract=extract)


def _finish_pass(shape: Shape, from_b: bool, group: int, *, extract: bool = False) -> list[Job]:
    """What remains before a group's sums can be folded: v and its term, or else the whole pass."""
    row = shape.extension_row(from_b, group)
    if group > 0:
        return [MatrixJob(row, shape.channels, base_b=from_b)]
    return [
        replace(_fold(range(1), from_b, "digits"), comment="v"),
        MatrixJob(row, 1, base_b=from_b, fresh=False, extract=extract, comment="v's term"),
    ]


def _extend_to_a(shape: Shape, *, multiply: bool) -> Iterator[Job]:
    for number, group in enumerate(shape.groups):
        yield from _finish_pass(shape, _B, number)
        yield _fold(group, _A, "x", "table")
        if multiply:
            yield ChannelJob(group, _A, Left.X, Right.OTHER, ("x",))
            yield ChannelJob(group, _A, Left.X, Right.KEY, ("digits",), comment="V = -Z other / n")


def _extend_to_b(shape: Shape) -> Iterator[Job]:
    yield _begin_extension(shape, _A)
    for number, group in enumerate(shape.groups):
        yield ChannelJob(group, _B, Left.Z, Right.OTHER, ("z",))
        yield from _finish_pass(shape, _A, number)
        yield ChannelJob(group, _B, Left.Z, Constant.PRODUCT, ("subtrahend",))
        yield _fold(group, _B, "x")
        yield ChannelJob(group, _B, Left.X, Right.KEY, _RUNNING_VALUE, True, comment="(Z other + V n) / A")


def _absorb(shape: Shape, *, subtract: bool) -> Iterator[Job]:
    for number, group in enumerate(shape.groups):
        yield MatrixJob(shape.conversion_row(number), shape.block, binary=True)
        yield _fold(group, _B, "x", subtract=subtract)
        yield ChannelJob(group, _B, Left.X, Constant.SHIFT, ("z", "digits", "subtrahend"))


def _start(shape: Shape, left: Left, right: Constant) -> list[Job]:
    return [
        ChannelJob(range(shape.channels + 1), _B, left, right, _RUNNING_VALUE),
        _begin_extension(shape, _B),
    ]


def _emit(shape: Shape) -> list[Job]:
    return [
        _begin_extension(shape, _B, extract=True),
        *_finish_pass(shape, _B, 0, extract=True),
        _fold(range(shape.block + 1), _B, "words"),
    ]


def _compare(shape: Shape) -> Iterator[Job]:
    """The four tests of `cp_rns_lean_verdict`. The subtrahend comes as n, and `other` is U.

    Jobs on whole vectors are set between the passes of the two extensions, where the unit would wait.
    """
    in_a, in_b = (partial(ChannelJob, range(1, shape.channels + 1), base) for base in (_A, _B))
    held = ("subtrahend",)
    between = [
        in_b(Left.RADIX, Right.KEY, ("z",)),
        in_b(Left.Z, Constant.ONE, (), True, Check.ZERO, "test 1: key_b - n"),
        in_b(Left.RADIX, Right.OTHER, held),
        in_b(Left.ONE, Constant.ONE, held, True, Check.EITHER, "test 4: 1 - U"),
        in_b(Left.Z, Constant.ONE, (), True, Check.OR, "test 4: n - (1 - U)"),
    ]
    for number, group in enumerate(shape.groups):
        yield from _finish_pass(shape, _B, number)
        yield replace(_fold(group, _A, "x"), comment="n")
        yield from between[number : number + 1]
    yield in_b(Left.RADIX, Right.SQUARE, ("digits",))
    yield _begin_extension(shape, _B)
    yield from between[len(shape.groups) :]
    yield in_a(Left.ONE, Constant.KEY_FACTOR, held)
    yield in_a(Left.X, Right.KEY, (), True, Check.ZERO, "test 2: n key_a - its factor")
    for number, group in enumerate(shape.groups):
        yield from _finish_pass(shape, _B, number)
        if number == 0:
            yield in_a(Left.RADIX, Right.SQUARE, held)
        yield replace(_fold(group, _A, subtract=True), test=Check.ZERO, comment="test 3: S - square_a")
