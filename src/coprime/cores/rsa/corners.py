# SPDX-License-Identifier: Apache-2.0
"""Operands that reach the longest carries, the edges of words and passes, and every status."""

from collections.abc import Iterator
from random import Random

from coprime.cores.rsa.keys import crt_key, drawn_key
from coprime.cores.rsa.shape import Size


def _ones(bits: int) -> int:
    return (1 << bits) - 1


def edge_lengths(size: Size) -> list[int]:
    """Lengths on each side of the first and last edge of a word, and of the digits of a pass."""
    edges = {
        edge
        for step in (size.word, size.digit * max(size.lanes // 2, 1))
        for edge in (step, step * ((size.bits - 1) // step))
    }
    return sorted({edge + past for edge in edges for past in (0, 1) if 2 <= edge + past <= size.bits})


def bases(size: Size) -> Iterator[tuple[int, int]]:
    """Pairs of n and x, the most telling first. The last four are bad operands."""
    largest, sparse = _ones(size.bits), (1 << size.bits - 1) + 1
    yield from ((largest, largest - 2), (sparse, sparse - 2), (3, 2), (largest, largest - 1))
    yield from ((largest, 0), (sparse, 1))
    for i, bits in enumerate(edge_lengths(size)):
        n = (1 << bits - 1) + 1 if i % 2 else _ones(bits)
        yield n, n - 2
    yield from ((largest - 1, 1), (1, 0), (0, 0), (sparse, sparse))


def powers(size: Size, long_exponents: bool) -> Iterator[dict[str, int]]:
    """n, e and x. Where e's length shows in the time, one case alone has a long one."""
    longest = _ones(size.bits)
    short = [e & longest for e in (65537, 3, _ones(32), 2, 1 << 32, 1, 17)]
    exponents = [longest, (1 << size.bits - 1) + 1, longest // 3, *short[:2]] if long_exponents else short
    for i, (n, x) in enumerate(bases(size)):
        yield {"n": n, "e": exponents[i % len(exponents)], "x": x}
    yield {"n": longest - 2, "e": 0, "x": 0}
    if not long_exponents:
        yield {"n": longest - 2, "e": longest, "x": longest // 3}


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
