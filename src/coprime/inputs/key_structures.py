# SPDX-License-Identifier: Apache-2.0
"""What the `cryptography` package leaves out of a key file: a third prime, and the mark for PSS alone."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from asn1crypto import csr, keys, pkcs12, x509

from coprime.schemes.rsa_key import PssLimits, RsaKey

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
