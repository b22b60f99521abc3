# SPDX-License-Identifier: Apache-2.0
"""Half-delta divsteps on whole integers, with the very coefficients that the hardware keeps."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple


class State(NamedTuple):
    """With a and b free of common twos, f = u[0]*a - u[1]*b and g = v[0]*a - v[1]*b."""

    d: int
    """delta - 1/2."""
    f: int
    g: int
    u: tuple[int, int]
    v: tuple[int, int]


def step_bound(bits: int) -> int:
    """So many steps bring g to 0 from any 0 <= f, g <= 2^bits (proved by sipa/safegcd-bounds)."""
    return (45907 * bits + 30179) // 19929


def common_twos(a: int, b: int) -> int:
    """The largest z for which 2^z divides a and b; 0 if both are 0."""
    either = a | b
    return max((either & -either).bit_length() - 1, 0)


def states(a: int, b: int, *, reflecting: bool = False) -> Iterator[State]:
    """The state at the start and after each step, until g is 0. Later steps leave f and u alone.

    An odd v is made even by adding (b, a). With `reflecting`, as in the skew architecture, (b, a) is
    subtracted instead in the steps that form v + u.
    """
    twos = common_twos(a, b)
    a, b = a >> twos, b >> twos
    d = 0
    f, g, u, v = (a, b, (1, 0), (0, -1)) if a & 1 and not b & 1 else (b, a, (0, -1), (1, 0))
    yield State(d, f, g, u, v)
    while g:
        sign = -1 if reflecting and g & 1 and d < 0 else 1
        if g & 1 and d >= 0:
            d, f, g, u, v = -d, g, g - f, v, (v[0] - u[0], v[1] - u[1])
        elif g & 1:
            d, g, v = d + 1, g + f, (v[0] + u[0], v[1] + u[1])
        else:
            d += 1
        if v[0] & 1 or v[1] & 1:
            v = (v[0] + sign * b, v[1] + sign * a)
        g, v = g >> 1, (v[0] >> 1, v[1] >> 1)
        yield State(d, f, g, u, v)


def bezout(a: int, b: int, *, reflecting: bool = False) -> tuple[int, int, int]:
    """The gcd, x and y."""
    last = deque(states(a, b, reflecting=reflecting), maxlen=1).pop()
    sign = -1 if last.f < 0 else 1
    return abs(last.f) << common_twos(a, b), sign * last.u[0], -sign * last.u[1]


def slow_pair(bits: int) -> tuple[int, int]:
    """An a and an odd b below 2^bits that need nearly `step_bound` steps; random ones need about 2*bits.

    It undoes steps from the end, keeping at each the few states whose f and g have grown least.
    """

    def growth(state: tuple[int, int, int]) -> tuple[int, tuple[int, int, int]]:
        d, f, g = state
        return max(abs(f), abs(g)) << (abs(d) // 2), state

    beam = [(d, 1, 1 if d >= 0 else -1) for d in range(-3, 4)]  # One step before g is 0.
    slowest = (1, 1)
    for _ in range(step_bound(bits)):
        before = {(d - 1, f, 2 * g) for d, f, g in beam}
        before |= {s for d, f, g in beam if d <= 0 for s in ((d - 1, f, 2 * g - f), (-d, f - 2 * g, f))}
        fitting = ((d, f, g) for d, f, g in before if g and max(abs(f), abs(g)).bit_length() <= bits)
        beam = sorted(fitting, key=growth)[: max(16, 2048 // bits)]
        slowest = next(((abs(g), abs(f)) for d, f, g in beam if d == 0 and (f < 0) == (g < 0)), slowest)
    return slowest
