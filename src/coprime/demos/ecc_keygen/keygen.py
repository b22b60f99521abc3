# SPDX-License-Identifier: Apache-2.0
"""Scalar multiplication in affine coordinates.

The host multiplies and adds; the core divides. This is not hardened: Python's integers take time that
depends on their values, and the ladder branches on the secret and reveals its length.
"""

from collections.abc import Callable
from dataclasses import dataclass

from coprime.cores.gfdiv.polynomials import multiply, remainder, square
from coprime.demos.ecc_keygen.curves import Curve
from coprime.errors import CheckError, InputError
from coprime.sim import Simulator

Point = tuple[int, int] | None
"""None is the point at infinity."""


@dataclass(frozen=True)
class PublicKey:
    """The point d G, and what the core spent on it."""

    x: int
    y: int
    divisions: int
    cycles: int
    total_cycles: int


def check_secret(curve: Curve, secret: int) -> None:
    """Refuse a number that is no private key on this curve."""
    if not 0 < secret < curve.order:
        raise InputError(f"a private key is at least 1 and below the order of {curve.name}, {curve.order:#x}")


def public_key(
    core: Simulator, curve: Curve, secret: int, advance: Callable[[], None] = lambda: None
) -> PublicKey:
    """secret times the base point, by Montgomery's ladder. `advance` is called after each rung."""
    check_secret(curve, secret)
    group = _Group(core, curve)
    low: Point = (curve.gx, curve.gy)
    high = group.add(low, low)  # Always low + G.
    for bit in f"{secret:b}"[1:]:
        between = group.add(low, high)
        low, high = (between, group.add(high, high)) if bit == "1" else (group.add(low, low), between)
        advance()
    if low is None or not _is_on(curve, *low):
        raise CheckError(f"the public point is not on {curve.name}")
    return PublicKey(*low, group.divisions, group.cycles, group.total_cycles)


class _Group:
    """The group law, keeping count of the divisions."""

    def __init__(self, core: Simulator, curve: Curve) -> None:
        self._core, self._curve = core, curve
        self.divisions = self.cycles = self.total_cycles = 0

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        (x1, y1), (x2, y2) = p, q
        if x1 != x2:
            slope = self._divide(y1 ^ y2, x1 ^ x2)
        elif y2 == x1 ^ y1:  # q = -p
            return None
        else:
            slope = x1 ^ self._divide(y1, x1)
        poly = self._curve.poly
        x = remainder(square(slope), poly) ^ slope ^ x1 ^ x2 ^ self._curve.a
        return x, remainder(multiply(slope, x1 ^ x), poly) ^ x ^ y1

    def _divide(self, a: int, b: int) -> int:
        result = self._core.run(a=a, b=b, poly=self._curve.poly)
        self.divisions += 1
        self.cycles += result.cycles
        self.total_cycles += result.total_cycles
        quotient: int = result["r"]
        return quotient


def _is_on(curve: Curve, x: int, y: int) -> bool:
    return remainder(multiply(y, y ^ x) ^ multiply(square(x), x ^ curve.a) ^ curve.b, curve.poly) == 0
