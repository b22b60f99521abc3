# SPDX-License-Identifier: Apache-2.0
"""Adding and doubling on y^2 = x^3 + a x + b.

A *Jacobian* point (X, Y, Z) stands for x = X / Z^2 and 2 y = Y / Z^3; keeping y doubled saves additions.
A *projective* one stands for x = X / Z and y = Y / Z.
"""

from collections.abc import Sequence

from coprime.cores.ecc.block import Value
from coprime.cores.ecc.domain import Domain

Point = Sequence[Value]


def double(domain: Domain, point: Point) -> Point:
    """Twice a Jacobian point that is not infinity. It takes 7 products if a is 0, 8 if -3, and else 10."""
    x, y, z = point
    zz = z * z
    if domain.a % domain.p == 0:
        slope = (x * x).thrice()
    elif (domain.a + 3) % domain.p == 0:
        slope = ((x - zz) * (x + zz)).thrice()
    else:
        slope = (x * x).thrice() + x.block["#a"] * (zz * zz)
    yy = y * y
    xyy = x * yy
    x3 = slope * slope - xyy.twice()
    return x3, slope.twice() * (xyy - x3) - yy * yy, y * z


def add_distinct(first: Point, second: Point) -> Point:
    """The sum of two Jacobian points, which must be finite, and neither equal nor opposite.

    It takes 16 products, or 11 if the second point has Z = 1 and is given without it.
    """
    (x1, y1, z1), (x2, y2) = first, second[:2]
    zz1 = z1 * z1
    x2, y2 = x2 * zz1, y2 * z1 * zz1
    for z2 in second[2:]:
        zz2 = z2 * z2
        x1, y1, z1 = x1 * zz2, y1 * (z2 * zz2), z1 * z2
    run, rise = x2 - x1, y2 - y1
    run2 = run.twice()
    square = run2 * run2
    cube, base = run * square, x1 * square
    x3 = rise * rise - cube - base.twice()
    return x3, (rise * (base - x3) - y1 * cube).twice(), z1 * run2


def projective(point: Point) -> Point:
    """A Jacobian point in the other form."""
    x, y, z = point
    z2 = z.twice()
    return x * z2, y, z * z * z2


def add_any(domain: Domain, first: Point, second: Point) -> Point:
    """The sum of any two projective points, equal, opposite or at infinity.

    This is the law of Bosma and Lenstra, arranged as by Renes, Costello and Batina. It has no
    exception on a curve of odd order. It takes 14 products if a is 0 or -3, and 17 otherwise.
    """
    (x1, y1, z1), (x2, y2, z2) = first, second
    a, b3 = x1.block["#a"], x1.block["#3b"]
    xx, yy, zz = x1 * x2, y1 * y2, z1 * z2
    xy = (x1 + y1) * (x2 + y2) - (xx + yy)
    xz = (x1 + z1) * (x2 + z2) - (xx + zz)
    yz = (y1 + z1) * (y2 + z2) - (yy + zz)
    # u = a xz + 3b zz, e = 3 xx + a zz, and f = 3b xz + a (xx - a zz).
    if domain.a % domain.p == 0:
        u, e, f = b3 * zz, xx.thrice(), b3 * xz
    elif (domain.a + 3) % domain.p == 0:
        u, e, f = b3 * zz - xz.thrice(), (xx - zz).thrice(), b3 * xz - (xx + zz.thrice()).thrice()
    else:
        a_zz = a * zz
        u, e, f = a * xz + b3 * zz, xx.thrice() + a_zz, b3 * xz + a * (xx - a_zz)
    less, more = yy - u, yy + u
    return xy * less - yz * f, less * more + e * f, yz * more + xy * e
