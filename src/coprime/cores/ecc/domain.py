# SPDX-License-Identifier: Apache-2.0
"""A short Weierstrass curve of prime order: its checks, and its group law in plain affine arithmetic."""

from dataclasses import dataclass
from math import isqrt

from coprime.errors import InputError
from coprime.model.primes import is_prime

Point = tuple[int, int] | None
"""None is the point at infinity."""

MIN_P = 11
"""From here up Hasse's bound gives p < 2 order, so one subtraction reduces an x-coordinate."""
MAX_BITS = 640


@dataclass(frozen=True)
class Domain:
    """y^2 = x^3 + a x + b modulo p, with a base point (gx, gy) that generates all `order` points."""

    p: int
    a: int
    b: int
    order: int
    gx: int
    gy: int

    @property
    def base(self) -> tuple[int, int]:
        return self.gx, self.gy

    def right_side(self, x: int) -> int:
        """What y^2 must be."""
        return (x**3 + self.a * x + self.b) % self.p

    def holds(self, x: int, y: int) -> bool:
        """Whether these are the coordinates, below p, of a point on the curve."""
        return 0 <= x < self.p and 0 <= y < self.p and y * y % self.p == self.right_side(x)

    def add(self, first: Point, second: Point) -> Point:
        """The sum, by chord and tangent."""
        if first is None or second is None:
            return first or second
        (x1, y1), (x2, y2) = first, second
        if x1 != x2:
            slope = (y2 - y1) * pow(x2 - x1, -1, self.p)
        elif (y1 + y2) % self.p:
            slope = (3 * x1 * x1 + self.a) * pow(2 * y1, -1, self.p)
        else:
            return None
        x3 = (slope * slope - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p

    def multiply(self, k: int, point: Point) -> Point:
        """k times a point, for k >= 0."""
        total: Point = None
        for bit in f"{k:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, point)
        return total

    def point_at(self, x: int) -> Point:
        """A point with this x-coordinate, or None. The root is found by Cipolla's method."""
        p, square = self.p, self.right_side(x)
        if pow(square, p // 2, p) != 1:
            return None
        t = next(t for t in range(p) if pow(t * t - square, p // 2, p) == p - 1)
        root_squared, real, imaginary = t * t - square, 1, 0
        for bit in f"{(p + 1) // 2:b}":
            real, imaginary = (real**2 + imaginary**2 * root_squared) % p, 2 * real * imaginary % p
            if bit == "1":
                real, imaginary = (real * t + imaginary * root_squared) % p, (real + imaginary * t) % p
        return x, real

    def check(self) -> None:
        """Raise `InputError` unless this is a curve of prime order that the base point generates."""
        p = self.p
        if p < MIN_P or p.bit_length() > MAX_BITS:
            raise InputError(f"--p must be at least {MIN_P} and have at most {MAX_BITS} bits")
        if not is_prime(p):
            raise InputError("--p must be prime")
        for name, value in (("a", self.a), ("b", self.b)):
            if abs(value) >= p:
                raise InputError(f"--{name} must lie between -p and p")
        if (4 * self.a**3 + 27 * self.b**2) % p == 0:
            raise InputError("--a and --b give a singular curve: 4 a^3 + 27 b^2 is 0 modulo p")
        if not self.holds(self.gx, self.gy):
            raise InputError("--gx and --gy must be below p, and a point on the curve")
        most_points = p + 1 + isqrt(4 * p)  # Hasse's bound
        if not 0 < self.order <= most_points or self.multiply(self.order, self.base) is not None:
            raise InputError("--order is not the order of the base point")
        if not is_prime(self.order):
            raise InputError("--order must be prime")
        # The number of points is a multiple of the order. Only below p = 37 can two multiples be possible.
        if 2 * self.order <= most_points and (p >= 37 or self._count_points() != self.order):
            raise InputError("the curve has more points than --order; only a cofactor of 1 is supported")

    def _count_points(self) -> int:
        return 1 + sum(self.holds(x, y) for x in range(self.p) for y in range(self.p))
