# SPDX-License-Identifier: Apache-2.0
"""The steps of the FELIX core on whole integers, to predict its coefficients bit for bit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reduction:
    """The core's results, and how many plus-minus steps they took."""

    gcd: int
    x: int
    y: int
    steps: int


def reduce_pair(a: int, b: int, even_shift: int, odd_shift: int) -> Reduction:
    """Reduce (a, b), shifting by at most `even_shift` bits in even steps and `odd_shift` in odd ones."""
    twos = _trailing_zeros(a | b, (a | b).bit_length())
    a0, b0 = a >> twos, b >> twos
    rows = [(a0, 1, 0), (b0, 0, 1)]
    balance = steps = 0
    while rows[0][0] and rows[1][0]:
        (a, u, m), (b, y, n) = rows
        if a & b & 1:
            sign = 1 if (a ^ b) & 2 else -1
            target, value, u, m = int(balance < 0), a + sign * b, u + sign * y, m + sign * n
            shift = _trailing_zeros(value, odd_shift)
            gain = shift - 1
        else:
            target = a & 1
            value, u, m = rows[target]
            gain = shift = _trailing_zeros(value, even_shift)
        c = _multiplier(-u, b0, shift) if b0 & 1 else _multiplier(m, a0, shift)
        rows[target] = (value >> shift, (u + c * b0) >> shift, (m - c * a0) >> shift)
        balance += gain if target else -gain
        steps += 1
    value, x, y = rows[0] if rows[0][0] else rows[1]
    sign = -1 if value < 0 else 1
    return Reduction(sign * value << twos, sign * x, sign * y, steps)


def _trailing_zeros(value: int, limit: int) -> int:
    low = value & ((1 << limit) - 1)
    return (low & -low).bit_length() - 1 if low else limit


def _multiplier(numerator: int, odd: int, shift: int) -> int:
    """numerator / odd modulo 2^shift, with radix-4 digits in {-1, 0, 1, 2} and an odd top bit in {0, 1}."""
    mask = (1 << shift) - 1
    c = (numerator & mask) * pow(odd & mask, -1, mask + 1)
    ones = ((1 << shift // 2 * 2) - 1) // 3  # 1 in each whole digit
    return ((c + ones) & mask) - ones
