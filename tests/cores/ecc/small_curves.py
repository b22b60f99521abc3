# SPDX-License-Identifier: Apache-2.0
"""Curves of prime order to test on, and a group law of the tests' own."""

from math import isqrt

import gmpy2


def add(curve, first, second):
    """None is the point at infinity."""
    p = curve["p"]
    if first is None:
        return second
    if second is None:
        return first
    if first[0] == second[0] and (first[1] + second[1]) % p == 0:
        return None
    if first == second:
        rise, run = 3 * first[0] ** 2 + curve["a"], 2 * first[1]
    else:
        rise, run = second[1] - first[1], second[0] - first[0]
    slope = rise * pow(run, -1, p)
    x = (slope**2 - first[0] - second[0]) % p
    return x, (slope * (first[0] - x) - first[1]) % p


def multiples(curve, point, count):
    """0, 1, ... count - 1 times the point, by repeated addition."""
    found = [None]
    while len(found) < count:
        found.append(add(curve, found[-1], point))
    return found


def times(curve, k, point):
    if k == 0:
        return None
    half = times(curve, k // 2, add(curve, point, point))
    return add(curve, half, point) if k % 2 else half


def _annihilator(curve, point):
    """The least number within Hasse's bounds that takes the point to infinity, by baby and giant steps."""
    p = curve["p"]
    start, stride = p + 1 + isqrt(4 * p), isqrt(4 * isqrt(p)) + 2
    babies = {each: i for i, each in enumerate(multiples(curve, point, stride))}
    start -= 2 * isqrt(4 * p)
    giant, step = times(curve, start, point), times(curve, stride, point)
    while giant not in babies or babies[giant] >= start:
        giant, start = add(curve, giant, step), start + stride
    return start - babies[giant]


def prime_order_curve(rng, bits, a=None):
    """The options of a random curve whose prime has this many bits, from 6 to about 48."""
    while True:
        p = int(gmpy2.next_prime(rng.randrange(max(36, 1 << bits - 1), 1 << bits)))
        gx, gy = rng.randrange(p), rng.randrange(1, p)
        curve = {"p": p, "a": rng.randrange(p) if a is None else a}
        b = (gy**2 - gx**3 - curve["a"] * gx) % p
        if p.bit_length() == bits and (4 * curve["a"] ** 3 + 27 * b**2) % p:
            order = _annihilator(curve, (gx, gy))
            if gmpy2.is_prime(order) and (order - p - 1) ** 2 <= 4 * p:
                return {**curve, "b": b, "order": order, "gx": gx, "gy": gy}
