# SPDX-License-Identifier: Apache-2.0
"""Operands that break careless curve arithmetic, the most telling first."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from coprime.cores.ecc.curves import P25519
from coprime.cores.ecc.domain import Domain
from coprime.model.frames import Operands, ceil_div

Affine = tuple[int, int]

_ORDER_EIGHT = 325606250916557431795983626356110631294008115727848805560023387167927233504
"""The u of a point of order 8 on Curve25519."""


def _finite(domain: Domain, k: int, point: Affine) -> Affine:
    product = domain.multiply(k % domain.order, point)
    assert product is not None
    return product


def x_of(domain: Domain, k: int) -> int:
    """The x-coordinate of k G, for k from 1 to order - 1."""
    return _finite(domain, k, domain.base)[0]


def random_point(domain: Domain, rng: Random) -> Affine:
    return _finite(domain, rng.randrange(1, domain.order), domain.base)


def _point_from(domain: Domain, x: int, step: int) -> Affine:
    """The first point at or past this x."""
    while (point := domain.point_at(x % domain.p)) is None:
        x += step
    return point


def _full(domain: Domain) -> int:
    """The largest number that a frame can carry."""
    return (1 << 32 * ceil_div(max(domain.p, domain.order).bit_length(), 32)) - 1


def _bad_points(domain: Domain) -> list[Affine]:
    """Off the curve, or on it only modulo p. The least x leaves room in the frame for x + p."""
    p, full = domain.p, _full(domain)
    x, y = _point_from(domain, 0, 1)
    points = [(x, (y + 1) % p), (x + p, y), (x, min(y, p - y) + p), (0, 0), (full, full)]
    return [point for point in points if max(point) <= full]


def one_bit_off(good: Operands, bits: int, rng: Random) -> Operands:
    """Operands that one flipped bit would make good."""
    name = rng.choice(list(good))
    return {**good, name: good[name] ^ 1 << rng.randrange(bits)}


def scalars(domain: Domain) -> list[int]:
    """Around 0 and the order, with runs of equal digits, and those whose last addition may be a doubling."""
    n, top = domain.order, 1 << domain.order.bit_length() - 1
    return [n - 1, 1, 0, n, 2, n - 2, n // 2, top, top - 1, n + 1, _full(domain), *_doubling(n)]


def _doubling(n: int) -> list[int]:
    """k = 2 d modulo n, where d is the last signed digit of k in windows of 4 bits."""
    return [
        k % n for d in range(-15, 16, 2) for k in (2 * d - n, 2 * d + n) if abs(k) < n and k % 32 - 16 == d
    ]


def products(domain: Domain) -> Iterator[Operands]:
    """The points with the least and the greatest x, among which is x = 0 if the curve has it."""
    least, greatest = _point_from(domain, 0, 1), _point_from(domain, -1, -1)
    for k, (x, y) in zip(scalars(domain), cycle((greatest, least)), strict=False):
        yield {"k": k, "x": x, "y": y}
    x, y = _finite(domain, pow(3, -1, domain.order), least)
    yield {"k": 3, "x": x, "y": y}
    for x, y in _bad_points(domain):
        yield {"k": 3, "x": x, "y": y}


def keys(domain: Domain) -> Iterator[Operands]:
    good = [domain.base, _point_from(domain, 0, 1), _point_from(domain, -1, -1)]
    return ({"x": x, "y": y} for x, y in (*good, *_bad_points(domain), (domain.p, domain.p)))


def signings(domain: Domain) -> Iterator[Operands]:
    n, longest = domain.order, (1 << domain.order.bit_length()) - 1
    cases = [(n - 1, n - 1, longest), (1, 1, 0), (2, n - 2, n), (3, 2, -3 * x_of(domain, 2) % n)]  # s = 0
    cases += [(0, 1, 1), (n, 1, 1), (1, 0, 1), (1, n, 1), (1, 3, _full(domain))]
    # Only on a small curve can a nonce be found whose x is 0, the order or more.
    if n < 1024:
        xs = {k: x_of(domain, k) for k in range(1, n)}
        cases += [(2, k, 1) for k in [k for k, x in xs.items() if x % n == 0][:2]]
        cases += [(2, k, 1) for k in [k for k, x in xs.items() if x > n][:1]]
    return ({"d": d, "k": k, "z": z} for d, k, z in cases)


def _signed(domain: Domain, key: Affine, u1: int, u2: int, r: int) -> dict[str, int]:
    """What makes `verify` compute u1 G + u2 key, and compare its x with r. No private key is needed."""
    n = domain.order
    s = r * pow(u2, -1, n) % n
    return {"x": key[0], "y": key[1], "z": u1 * s % n, "r": r, "s": s}


def signature_for(domain: Domain, key: Affine, rng: Random) -> dict[str, int]:
    """A good signature under this key, of a hash that comes out at random."""
    while True:
        u1, u2 = rng.randrange(domain.order), rng.randrange(1, domain.order)
        total = domain.add(domain.multiply(u1, domain.base), domain.multiply(u2, key))
        if total and total[0] % domain.order:
            return _signed(domain, key, u1, u2, total[0] % domain.order)


def verifications(domain: Domain) -> Iterator[Operands]:
    n, p, base = domain.order, domain.p, domain.base
    good = signature_for(domain, _point_from(domain, 0, 1), Random(0))
    yield good
    yield _signed(domain, base, 2, 2, x_of(domain, 4) % n or 1)  # The two halves are equal,
    yield _signed(domain, base, n - 2, 2, x_of(domain, 2) % n or 1)  # opposite,
    of_zero = _signed(domain, base, 0, 3, x_of(domain, 3) % n or 1)  # or one is infinity.
    yield from (of_zero, {**of_zero, "z": n})
    # The sum is the key itself. Its x is above the order, or r matches it only modulo p.
    least, greatest = _point_from(domain, 1, 1), _point_from(domain, -1, -1)
    for key, r in ((greatest, greatest[0] % n), (least, least[0] + p - n), (least, least[0] + p)):
        if 0 < r < n:
            yield _signed(domain, key, 0, 1, r)
    yield {**good, "z": good["z"] ^ 1}
    yield {**good, "s": n - good["s"]}
    for name in "rs":
        for value in (0, min(good[name] + n, _full(domain))):
            yield {**good, name: value}
    yield {**good, "z": _full(domain) - (_full(domain) - good["z"]) % n}
    for x, y in _bad_points(domain)[:2]:
        yield {**good, "x": x, "y": y}


def exchanges() -> Iterator[Operands]:
    """Scalars that clamping changes; u of small order, not below p, with bit 255 set, and on the twist."""
    p, full = P25519, 2**256 - 1
    us = (9, full, 0, 1, p - 1, p, p + 9, 2**255 + 9, 2, _ORDER_EIGHT)
    return ({"k": k, "u": u} for k, u in zip(cycle((0, full, full // 3)), us, strict=False))
