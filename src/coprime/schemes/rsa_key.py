# SPDX-License-Identifier: Apache-2.0
"""An RSA key as plain integers (RFC 8017, section 3), and the mark that it is for PSS alone (RFC 4055)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cryptography.hazmat.primitives.asymmetric import rsa


@dataclass(frozen=True)
class PssLimits:
    """What a key for PSS alone allows. None leaves the choice to the signer."""

    hash: str | None = None
    mask_hash: str | None = None
    least_salt: int | None = None


@dataclass(frozen=True)
class RsaKey:
    """A public key, or a private one if it has `d`. Its `repr` shows nothing secret."""

    n: int
    e: int
    d: int | None = field(default=None, repr=False)
    crt: Mapping[str, int] = field(default_factory=dict, repr=False)
    """`p`, `q`, `dp`, `dq` and `qinv`, where the key is private and has two primes."""
    pss: PssLimits | None = None

    @classmethod
    def of(cls, key: rsa.RSAPrivateKey | rsa.RSAPublicKey) -> Self:
        """The numbers in one of the `cryptography` package's keys."""
        if isinstance(key, rsa.RSAPublicKey):
            return cls(key.public_numbers().n, key.public_numbers().e)
        own = key.private_numbers()
        crt = {"p": own.p, "q": own.q, "dp": own.dmp1, "dq": own.dmq1, "qinv": own.iqmp}
        return cls(own.public_numbers.n, own.public_numbers.e, own.d, crt)

    @property
    def public(self) -> Self:
        """The key without its secrets."""
        return replace(self, d=None, crt={})

    @property
    def bits(self) -> int:
        """The length of n."""
        return self.n.bit_length()

    @property
    def size(self) -> int:
        """Bytes in a signature."""
        return (self.bits + 7) // 8

    def limited_to(self, pss: PssLimits | None) -> Self:
        """The same key with that mark."""
        return replace(self, pss=pss)
