# SPDX-License-Identifier: Apache-2.0
"""RSA signatures (RFC 8017, section 8), with each exponentiation on a simulated `rsa` or `rns` core."""

from dataclasses import dataclass
from typing import BinaryIO

from coprime.cores.rsa import Rsa
from coprime.errors import CheckError, InputError
from coprime.model.options import flag
from coprime.model.spec import Spec
from coprime.schemes.hashes import digest_size, digests_of
from coprime.schemes.pkcs1 import Scheme, block_for, flaw_in, scheme_of
from coprime.schemes.rsa_key import PssLimits, RsaKey
from coprime.sim import Result, Simulator


@dataclass(frozen=True)
class Wishes:
    """What the user insists on. None leaves it to the key and the signature."""

    padding: str | None = None
    hash: str | None = None
    salt_length: int | None = None


@dataclass(frozen=True)
class Verdict:
    """Whether a signature is valid, and the core's part in finding out."""

    fault: str | None
    run: Result | None = None
    """None if the signature was rejected by its size alone."""
    scheme: Scheme | None = None
    """How the message was signed, if it was."""

    @property
    def valid(self) -> bool:
        """Whether there is no fault."""
        return self.fault is None


def verify(core: Simulator, key: RsaKey, message: BinaryIO, signature: bytes, wishes: Wishes) -> Verdict:
    """Check a signature. One that may be valid under a scheme that is not supported is an `InputError`."""
    if len(signature) != key.size:
        return Verdict(f"it has {len(signature)} bytes, and this key's signatures have {key.size}")
    if int.from_bytes(signature) >= key.n:
        return Verdict("it is not below the key's modulus")
    run = core.run(command="public", n=key.n, x=int.from_bytes(signature), e=key.e)
    block = run["r"].to_bytes(key.size)
    scheme = scheme_of(key, block, message)
    if scheme is None:
        return Verdict(flaw_in(block) or "it is not for this message and this key", run)
    scheme.check_supported()
    objection = _objection(key, scheme, wishes)
    return Verdict(objection and f"it is by {scheme}, but {objection}", run, scheme)


def signing_scheme(key: RsaKey, wishes: Wishes) -> Scheme:
    """What the user wishes, and otherwise what the key's type calls for."""
    limits = key.pss or PssLimits()
    name = wishes.hash or limits.hash or "sha256"
    scheme = Scheme("pkcs1", name)
    scheme.check_supported()
    if (wishes.padding or ("pss" if key.pss or wishes.salt_length is not None else "pkcs1")) == "pss":
        lengths = (wishes.salt_length, limits.least_salt, digest_size(name))
        scheme = Scheme("pss", name, limits.mask_hash or name, next(n for n in lengths if n is not None))
        scheme.check_supported()
    if objection := _objection(key, scheme, wishes):
        raise InputError(f"cannot sign by {scheme}: {objection}")
    block_for(key, scheme, bytes(digest_size(name)))  # A key that is too short is refused before any build.
    return scheme


def sign(core: Simulator, key: RsaKey, message: BinaryIO, scheme: Scheme) -> tuple[bytes, Result]:
    """The signature, and the run that made it."""
    x = int.from_bytes(block_for(key, scheme, digests_of(message, [scheme.hash])[scheme.hash]))
    if signing_command(core.spec, key) == "private":
        run = core.run(command="private", n=key.n, e=key.e, x=x, **key.crt)
    else:
        run = core.run(command="exp", n=key.n, e=key.d, x=x)
    if not run.ok or pow(run["r"], key.e, key.n) != x:
        raise CheckError("the signature does not verify, so the key's parts do not belong together")
    return run["r"].to_bytes(key.size), run


def signing_command(spec: Spec, key: RsaKey) -> str:
    """`private` where the core has the CRT and the key suits it, and otherwise `exp`."""
    if (
        isinstance(spec, Rsa)
        and key.crt
        and all(0 <= part < 1 << spec.plan.prime_bits for part in key.crt.values())
    ):
        return "private"
    return "exp"


def _objection(key: RsaKey, scheme: Scheme, wishes: Wishes) -> str | None:
    for name, wish in vars(wishes).items():
        if wish not in (None, getattr(scheme, name)):
            return f"{flag(name)} {wish} was given"
    if key.pss is None:
        return None
    if scheme.padding != "pss":
        return "the key is for PSS alone"
    allowed = Scheme("pss", key.pss.hash or scheme.hash, key.pss.mask_hash or scheme.mask_hash)
    if (allowed.hash, allowed.mask_hash) != (scheme.hash, scheme.mask_hash):
        return f"the key is for {allowed} alone"
    if (scheme.salt_length or 0) < (key.pss.least_salt or 0):
        return f"the key needs a salt of at least {key.pss.least_salt} bytes"
    return None
