# SPDX-License-Identifier: Apache-2.0
"""Polynomials of 256 coefficients as bytes, least significant bit first, as FIPS 203 and 204 pack them."""

from collections.abc import Iterable, Sequence

from coprime.model.frames import join_words, split_words

N = 256

Polynomial = list[int]


def packed(polynomials: Iterable[Sequence[int]], bits: int) -> bytes:
    """Each coefficient in `bits` bits."""
    return b"".join(join_words(each, bits).to_bytes(N * bits // 8, "little") for each in polynomials)


def unpacked(data: bytes, bits: int) -> list[Polynomial]:
    """As many polynomials as `data` holds."""
    size = N * bits // 8
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [split_words(int.from_bytes(chunk, "little"), bits, N) for chunk in chunks]
