# SPDX-License-Identifier: Apache-2.0
"""Operands that reach the longest carries, the edges of words and passes, and every status."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from coprime.cores.rsa.keys import crt_key, drawn_key
from coprime.cores.rsa.plan import Plan


def _ones(bits: int) -> int:
    return (1 << bits) - 1


def edge_lengths(plan: Plan) -> list[int]:
    """Lengths on each side of an edge: of each size, and the first and last of a word and of a pass."""
    steps = (plan.word, plan.digit * max(plan.lanes // 2, 1))
    edges = {edge for step in steps for edge in (step, step * ((plan.bits - 1) // step))}
    edges |= {plan.sizes[length].ceiling_bits - plan.word for length in plan.short_lengths}
    return sorted({edge + past for edge in edges for past in (0, 1) if 2 <= edge + past <= plan.bits})


def bases(plan: Plan) -> Iterator[tuple[int, int]]:
    """Pairs of n and x, the most telling first. The last four are bad operands."""
    largest, sparse = _ones(plan.bits), (1 << plan.bits - 1) + 1
    yield from ((largest, largest - 2), (sparse, sparse - 2), (3, 2), (largest, largest - 1))
    yield from ((largest, 0), (sparse, 1))
    for i, bits in enumerate(edge_lengths(plan)):
        n = (1 << bits - 1) + 1 if i % 2 else _ones(bits)
        yield n, n - 2
    yield from ((largest - 1, 1), (1, 0), (0, 0), (sparse, sparse))


def powers(plan: Plan, long_exponents: bool) -> Iterator[dict[str, int]]:
    """n, e and x. Where e's length shows in the time, one case alone has a long one."""
    longest = _ones(plan.bits)
    short = [e & longest for e in (65537, 3, _ones(32), 2, 1 << 32, 1, 17)]
    exponents = [longest, (1 << plan.bits - 1) + 1, longest // 3, *short[:2]] if long_exponents else short
    for i, (n, x) in enumerate(bases(plan)):
        yield {"n": n, "e": exponents[i % len(exponents)], "x": x}
    yield {"n": longest - 2, "e": 0, "x": 0}
    if not long_exponents:
        yield {"n": longest - 2, "e": longest, "x": longest // 3}


def squarings(plan: Plan) -> Iterator[dict[str, int]]:
    """n, t and x."""
    for (n, x), t in zip(bases(plan), cycle((17, 0, 1, 2)), strict=False):
        yield {"n": n, "t": t, "x": x}


def private_keys(bits: int, prime_bits: int) -> Iterator[dict[str, int]]:
    """The operands of `private`: sound keys at the extremes, and then each part of a key corrupt."""
    rng = Random(bits)
    long = min(prime_bits, bits - 4)
    e = 65537 if bits > 16 else 17
    key, swapped = drawn_key(rng, long, bits - long, e), drawn_key(rng, bits - long, long, e)
    x = key["n"] // 3 + 1
    yield {**key, "x": x}
    yield {**swapped, "x": swapped["n"] - 2}
    yield {**key, "x": key["p"]}
    yield {**swapped, "x": swapped["q"]}

    # With e = 1 any two odd numbers make a key, and for x = 0, 1 or n - 1 any odd exponents do.
    dense, sparse = _ones(bits // 2), (1 << bits // 2 - 1) + 1
    for p, q in ((dense, dense - 2), (sparse, sparse + 2), (3, 5)):
        yield {**crt_key(p, q, 1, 1, 1), "x": p * q - 2}
    extreme = crt_key(dense - 2, dense, _ones(min(bits, 32)), _ones(prime_bits), _ones(prime_bits))
    yield from ({**extreme, "x": x} for x in (0, 1, extreme["n"] - 1))

    for name in ("p", "q", "dp", "dq", "qinv", "e", "n"):
        yield {**key, "x": x, name: key[name] ^ 2}
    yield {**key, "x": 0, "p": key["p"] - 1}
    yield {**key, "x": 0, "q": 1}
    yield {**key, "x": key["n"]}
    yield {**key, "x": 1, "e": 0}
    yield {**key, "x": 1, "e": _ones(bits)}
