# SPDX-License-Identifier: Apache-2.0
"""The routines of `cp_rns_lean_pkg::routine_e`, each as jobs that give the right result one after another.

`lean_schedule` then overlaps them. An extension's first pass finds v along with its first residues,
and must wait for v to be folded before it can add that last term. The channel unit is idle for that
time too, so routines are cut there: the cycles that a call costs are hidden.
"""

from collections.abc import Iterator

from coprime.cores.rns.lean.jobs import ChannelJob, Job, MatrixJob
from coprime.cores.rns.lean.shape import Shape
from coprime.cores.rns.lean.tables import Constant

_A, _B = False, True
_RUNNING_VALUE = ("z", "digits", "subtrahend", "table")


def routines(shape: Shape) -> dict[str, list[Job]]:
    """Every routine, in the order of its number."""
    return {
        "open": list(_absorb(shape, subtract=False)),
        "absorb": list(_absorb(shape, subtract=True)),
        "rescale": _start(shape, "z", Constant.RESCALE),
        "one": _start(shape, "one", Constant.ONE),
        "extend": list(_extend_to_a(shape, multiply=False)),
        "multiply": [*_extend_to_a(shape, multiply=True), *_extend_to_b(shape), _begin_extension(shape, _B)],
        "emit": _emit(shape),
    }


def _fold(elements: range, base_b: bool, *to: str, subtract: bool = False) -> ChannelJob:
    return ChannelJob(elements, base_b, "sum", Constant.FOLD_B if base_b else Constant.FOLD_A, to, subtract)


def _begin_extension(shape: Shape, from_b: bool, *, extract: bool = False) -> MatrixJob:
    row = shape.extension_row(from_b, 0) + 1
    return MatrixJob(row, shape.channels, base_b=from_b, from_one=True, extract=extract)


def _finish_pass(shape: Shape, from_b: bool, group: int, *, extract: bool = False) -> list[Job]:
    """What remains before a group's sums can be folded: v and its term, or else the whole pass."""
    row = shape.extension_row(from_b, group)
    if group > 0:
        return [MatrixJob(row, shape.channels, base_b=from_b)]
    return [_fold(range(1), from_b, "digits"), MatrixJob(row, 1, base_b=from_b, fresh=False, extract=extract)]


def _extend_to_a(shape: Shape, *, multiply: bool) -> Iterator[Job]:
    for number, group in enumerate(shape.groups):
        yield from _finish_pass(shape, _B, number)
        yield _fold(group, _A, "x", "table")
        if multiply:
            yield ChannelJob(group, _A, "x", "other", ("x",))
            yield ChannelJob(group, _A, "x", "key", ("digits",))


def _extend_to_b(shape: Shape) -> Iterator[Job]:
    yield _begin_extension(shape, _A)
    for number, group in enumerate(shape.groups):
        yield ChannelJob(group, _B, "z", "other", ("z",))
        yield from _finish_pass(shape, _A, number)
        yield ChannelJob(group, _B, "z", Constant.PRODUCT, ("subtrahend",))
        yield _fold(group, _B, "x")
        yield ChannelJob(group, _B, "x", "key", _RUNNING_VALUE, subtract=True)


def _absorb(shape: Shape, *, subtract: bool) -> Iterator[Job]:
    for number, group in enumerate(shape.groups):
        yield MatrixJob(shape.conversion_row(number), shape.block, binary=True)
        yield _fold(group, _B, "x", subtract=subtract)
        yield ChannelJob(group, _B, "x", Constant.SHIFT, ("z", "digits", "subtrahend"))


def _start(shape: Shape, left: str, right: Constant) -> list[Job]:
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
