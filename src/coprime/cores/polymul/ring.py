# SPDX-License-Identifier: Apache-2.0
"""The product in the ring by plain integer arithmetic, against which every architecture is checked."""

from collections.abc import Sequence


def ring_product(a: Sequence[int], b: Sequence[int], q: int, *, negacyclic: bool) -> list[int]:
    """a * b modulo q and x^n + 1 (or x^n - 1), for lists of n coefficients, low degree first.

    Both are evaluated at a power of two so large that no coefficient of the product spills into the
    next (Kronecker substitution), which leaves the work to one multiplication of integers.
    """
    n = len(a)
    size = (n * q * q).bit_length() // 8 + 1
    a_value, b_value = (
        int.from_bytes(b"".join((c % q).to_bytes(size, "little") for c in factor), "little")
        for factor in (a, b)
    )
    packed = (a_value * b_value).to_bytes(2 * n * size, "little")
    full = [int.from_bytes(packed[i * size : (i + 1) * size], "little") for i in range(2 * n)]
    sign = -1 if negacyclic else 1
    return [(full[i] + sign * full[i + n]) % q for i in range(n)]
