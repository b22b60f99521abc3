# SPDX-License-Identifier: Apache-2.0
"""An RSA key as plain integers, with the two things that the `cryptography` package leaves out of one:
a third prime, and the mark that it is for PSS alone (RFC 4055)."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from asn1crypto import csr, keys, pkcs12, x509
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


# asn1crypto reads lazily, and raises any of these on meeting what it did not expect.
_ANOTHER_STRUCTURE = (ValueError, TypeError, KeyError, AttributeError, IndexError, RecursionError)

_ALGORITHMS: tuple[Callable[[bytes], Any], ...] = (
    lambda der: keys.PrivateKeyInfo.load(der)["private_key_algorithm"],
    lambda der: keys.PublicKeyInfo.load(der)["algorithm"],
    lambda der: x509.Certificate.load(der).public_key["algorithm"],
    lambda der: csr.CertificationRequest.load(der)["certification_request_info"]["subject_pk_info"][
        "algorithm"
    ],
)


def pss_limits(der: bytes) -> PssLimits | None:
    """The mark on a key, a certificate or a request."""
    for algorithm_of in _ALGORITHMS:
        with suppress(*_ANOTHER_STRUCTURE):
            algorithm = algorithm_of(der).native
            if algorithm["algorithm"] != "rsassa_pss":
                return None
            if (given := algorithm["parameters"]) is None:
                return PssLimits()
            mask_hash = given["mask_gen_algorithm"]["parameters"]["algorithm"]
            return PssLimits(given["hash_algorithm"]["algorithm"], mask_hash, given["salt_length"])
    return None


def many_primes(der: bytes) -> RsaKey:
    """A private key of three primes or more, in PKCS #8 or PKCS #1; or `ValueError`."""
    for load in (lambda der: keys.PrivateKeyInfo.load(der)["private_key"].parsed, keys.RSAPrivateKey.load):
        with suppress(*_ANOTHER_STRUCTURE):
            key = load(der).native
            numbers = key["modulus"], key["public_exponent"], key["private_exponent"]
            if key["other_prime_infos"] and min(numbers) > 1:
                return RsaKey(*numbers)
    raise ValueError("not a key of several primes")


def is_pkcs12(der: bytes) -> bool:
    """Whether this is a PKCS #12 file, with or without a password."""
    with suppress(*_ANOTHER_STRUCTURE):
        archive = pkcs12.Pfx.load(der)
        return bool(
            archive["version"].native == "v3" and archive["auth_safe"]["content_type"].native == "data"
        )
    return False
