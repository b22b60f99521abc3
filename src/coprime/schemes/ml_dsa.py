# SPDX-License-Identifier: Apache-2.0
"""The verification algorithms of FIPS 204, under its names."""

from dataclasses import dataclass
from hashlib import shake_128, shake_256
from itertools import pairwise

from coprime.schemes.lattice import Arithmetic, N, PlainArithmetic, Polynomial, packed, unpacked

Q = 8380417
PLAIN = PlainArithmetic(Q, 1753, 1)
MU_BYTES = 64
_DROPPED_BITS = 13
_T1_BITS = 10


@dataclass(frozen=True)
class Dsa:
    """One parameter set. The standard calls the rows of A k, and its columns l."""

    name: str
    rows: int
    columns: int
    tau: int
    challenge_bytes: int
    gamma1: int
    gamma2: int
    beta: int
    omega: int

    def fault_in(self, ring: Arithmetic, pk: bytes, mu: bytes, signature: bytes) -> str | None:
        """Why a signature on the message representative `mu` is invalid, or None (Algorithm 8)."""
        z_bits = self.gamma1.bit_length()
        hints_start = self.challenge_bytes + 32 * z_bits * self.columns
        if len(pk) != 32 + 32 * _T1_BITS * self.rows:
            return "the public key has the wrong length"
        if len(signature) != hints_start + self.omega + self.rows:
            return "the signature has the wrong length"
        challenge, z_bytes = signature[: self.challenge_bytes], signature[self.challenge_bytes : hints_start]
        z = [[self.gamma1 - x for x in each] for each in unpacked(z_bytes, z_bits)]

        # With -t1 2^d as a last column beside A, A z - c t1 2^d is one product.
        rho, t1 = pk[:32], unpacked(pk[32:], _T1_BITS)
        matrix = [
            [
                *(_uniform(rho, i, j) for j in range(self.columns)),
                ring.forward([-x << _DROPPED_BITS for x in t]),
            ]
            for i, t in enumerate(t1)
        ]
        w = ring.matvec(matrix, [*z, self._in_ball(challenge)])

        if (hints := self._hints(signature[hints_start:])) is None:
            return "its hints are malformed"
        if any(abs(x) >= self.gamma1 - self.beta for each in z for x in each):
            return "z is too large"
        w1 = [
            [self._high_bits(x, i in marks) for i, x in enumerate(r)]
            for r, marks in zip(w, hints, strict=True)
        ]
        commitment = packed(w1, (self._high_values - 1).bit_length())
        if shake_256(mu + commitment).digest(self.challenge_bytes) != challenge:
            return "the commitment's hash differs"
        return None

    @property
    def _high_values(self) -> int:
        return (Q - 1) // (2 * self.gamma2)

    def _high_bits(self, r: int, hinted: bool) -> int:
        """Algorithms 36 and 40. The last high value wraps to 0, and its low part is never positive."""
        high = (r + self.gamma2 - 1) // (2 * self.gamma2)
        step = 1 if r > high * 2 * self.gamma2 else -1
        return (high + step * hinted) % self._high_values

    def _hints(self, data: bytes) -> list[bytes] | None:
        """For each row, the places that have a hint. Only one encoding of them is allowed (Algorithm 21)."""
        places, ends = data[: self.omega], [0, *data[self.omega :]]
        if ends != sorted(ends) or ends[-1] > self.omega or any(places[ends[-1] :]):
            return None
        rows = [places[start:end] for start, end in pairwise(ends)]
        return rows if all(a < b for row in rows for a, b in pairwise(row)) else None

    def _in_ball(self, seed: bytes) -> Polynomial:
        """The challenge c (Algorithm 29). Appendix C bounds the draws at fewer than these."""
        stream = shake_256(seed).digest(1024)
        signs, draws, c = int.from_bytes(stream[:8], "little"), iter(stream[8:]), [0] * N
        for turn, i in enumerate(range(N - self.tau, N)):
            j = next(draw for draw in draws if draw <= i)
            c[i] = c[j]
            c[j] = -1 if signs >> turn & 1 else 1
        return c


PARAMETER_SETS = {
    dsa.name: dsa
    for dsa in (
        Dsa("ML-DSA-44", 4, 4, 39, 32, 1 << 17, (Q - 1) // 88, 78, 80),
        Dsa("ML-DSA-65", 6, 5, 49, 48, 1 << 19, (Q - 1) // 32, 196, 55),
        Dsa("ML-DSA-87", 8, 7, 60, 64, 1 << 19, (Q - 1) // 32, 120, 75),
    )
}


def representative(pk: bytes, formatted_message: bytes) -> bytes:
    """mu, which binds a message to a key."""
    return shake_256(shake_256(pk).digest(64) + formatted_message).digest(MU_BYTES)


def _uniform(rho: bytes, i: int, j: int) -> Polynomial:
    """Entry (i, j) of A, in NTT form (Algorithm 30). Appendix C bounds the draws at fewer than these."""
    stream = shake_128(rho + bytes([j, i])).digest(2 * 768)
    draws = (x % (1 << 23) for block in unpacked(stream, 24) for x in block)
    return [x for x in draws if x < Q][:N]
