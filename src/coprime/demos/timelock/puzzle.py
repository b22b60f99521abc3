# SPDX-License-Identifier: Apache-2.0
"""Time-lock puzzles (Rivest, Shamir and Wagner): x^(2^t) mod M by t squarings, each waiting for the last."""

from collections.abc import Callable
from dataclasses import dataclass

from coprime.errors import CheckError
from coprime.sim import Simulator


@dataclass(frozen=True)
class Solution:
    """A puzzle's answer, and the clock cycles that the core spent on it."""

    r: int
    cycles: int


def solve(core: Simulator, base: int, squarings: int, advance: Callable[[], None] = lambda: None) -> Solution:
    """base^(2^squarings) on a simulated `Modmul`. `advance` is called after each squaring."""
    value, cycles = base, 0
    # With no squaring to do, a product with 1 still reduces the base on the core.
    for _ in range(max(squarings, 1)):
        result = core.run(a=value, b=value if squarings else 1)
        if not result.ok:
            raise CheckError(f"the core answered {result.status.label}")
        value, cycles = result["r"], cycles + result.total_cycles
        advance()
    return Solution(value, cycles)


def unlock(r: int, ciphertext: int) -> bytes:
    """The message of a puzzle in the style of LCS35: the answer XOR the ciphertext, big-endian."""
    plain = r ^ ciphertext
    return plain.to_bytes((plain.bit_length() + 7) // 8, "big")
