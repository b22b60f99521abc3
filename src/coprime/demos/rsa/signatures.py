# SPDX-License-Identifier: Apache-2.0
"""RSASSA-PKCS1-v1_5 with SHA-256 (RFC 8017, section 8.2), the exponentiation on a simulated rns core."""

from dataclasses import dataclass

from coprime.errors import CheckError, InputError
from coprime.sim import Result, Simulator

_SHA256_DIGEST_INFO = bytes.fromhex("3031300d060960864801650304020105000420")
_LEAST_PADDING = 8


@dataclass(frozen=True)
class PublicKey:
    """A modulus and its public exponent."""

    n: int
    e: int

    @property
    def size(self) -> int:
        """Bytes in a signature."""
        return (self.n.bit_length() + 7) // 8


@dataclass(frozen=True, repr=False)
class PrivateKey:
    """A public key and its private exponent. It has no `repr`, so that no log can show it."""

    public: PublicKey
    d: int


@dataclass(frozen=True)
class Verdict:
    """Whether a signature is valid, and the core's part in finding out."""

    fault: str | None
    run: Result | None = None
    """None if the signature was rejected by its size alone."""

    @property
    def valid(self) -> bool:
        """Whether there is no fault."""
        return self.fault is None


def padded(digest: bytes, key: PublicKey) -> int:
    """The number that stands for a SHA-256 digest under this key."""
    if len(digest) != 32:
        raise InputError(f"a SHA-256 digest has 32 bytes, not {len(digest)}")
    padding = key.size - 3 - len(_SHA256_DIGEST_INFO) - len(digest)
    if padding < _LEAST_PADDING:
        raise InputError(f"a {key.n.bit_length()}-bit key is too short for SHA-256; use 512 bits or more")
    return int.from_bytes(b"\x00\x01" + b"\xff" * padding + b"\x00" + _SHA256_DIGEST_INFO + digest)


def verify(core: Simulator, key: PublicKey, digest: bytes, signature: bytes) -> Verdict:
    """Check the signature of the message with this digest. `core` is an rns core with `op="exp"`."""
    expected = padded(digest, key)
    if len(signature) != key.size:
        return Verdict(f"it has {len(signature)} bytes, and this key's signatures have {key.size}")
    if int.from_bytes(signature) >= key.n:
        return Verdict("it is not below the key's modulus")
    run = core.run(n=key.n, x=int.from_bytes(signature), e=key.e)
    return Verdict(None if run["r"] == expected else "it is not for this message and this key", run)


def sign(core: Simulator, key: PrivateKey, digest: bytes) -> tuple[bytes, Result]:
    """The signature of the message with this digest, and the run that made it."""
    message, public = padded(digest, key.public), key.public
    run = core.run(n=public.n, x=message, e=key.d)
    if pow(run["r"], public.e, public.n) != message:
        raise CheckError("the signature does not verify, so the key's two exponents do not belong together")
    return run["r"].to_bytes(public.size), run
