# SPDX-License-Identifier: Apache-2.0
"""Adding and doubling on y^2 = x^3 + a x + b. A point is (X : Y : Z), with x = X / Z and y = Y / Z."""

from coprime.cores.ecc.block import Value
from coprime.cores.ecc.domain import Domain

Projective = tuple[Value, Value, Value]


def add(domain: Domain, first: Projective, second: Projective) -> Projective:
    """The sum of any two points, equal, opposite or at infinity.

    This is the law of Bosma and Lenstra, arranged as by Renes, Costello and Batina. It has no
    exception on a curve of odd order. It takes 14 products if a is 0 or -3, and 17 otherwise.
    """
    (x1, y1, z1), (x2, y2, z2) = first, second
    a, b3 = x1.block.constant("a"), x1.block.constant("3b")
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


def double(domain: Domain, point: Projective) -> Projective:
    """Twice a point, by the tangent, whose slope is w / s. It takes 10 products, or 12 for a general a.

    On a curve of odd order no point has y = 0, so this is right for every point but infinity. There
    it gives (0 : 0 : 0), which it maps to itself: setting Y to 1 afterwards mends that.
    """
    x, y, z = point
    if domain.a % domain.p == 0:
        w = (x * x).thrice()
    elif (domain.a + 3) % domain.p == 0:
        w = ((x - z) * (x + z)).thrice()
    else:
        w = (x * x).thrice() + x.block.constant("a") * (z * z)
    s = y * z.twice()
    ys = y * s
    xys2 = x.twice() * ys
    h = w * w - xys2.twice()
    return h * s, w * (xys2 - h) - (ys * ys).twice(), s * (s * s)
