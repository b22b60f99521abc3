# SPDX-License-Identifier: Apache-2.0
"""Keys from the files that tools write. No message here shows any of a key file's contents."""

import base64
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from asn1crypto.parser import peek
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa, x25519
from cryptography.hazmat.primitives.serialization import pkcs7, pkcs12

from coprime.errors import InputError
from coprime.inputs.key_structures import is_pkcs12, many_primes, pss_limits
from coprime.inputs.text import display_name, read_bytes
from coprime.output import notice
from coprime.schemes.rsa_key import RsaKey

MAX_BYTES = 1 << 16
MAX_RSA_BITS = 8192

CurvePrivateKey: TypeAlias = ec.EllipticCurvePrivateKey | x25519.X25519PrivateKey
CurvePublicKey: TypeAlias = ec.EllipticCurvePublicKey | x25519.X25519PublicKey

_PEM_BLOCK = re.compile(rb"-----BEGIN ([A-Z0-9 ]{1,40})-----(.*?)-----END", re.DOTALL)
_RFC4716_BLOCK = re.compile(rb"---- BEGIN SSH2 PUBLIC KEY ----(.*?)---- END", re.DOTALL)
_RFC4716_HEADER = re.compile(rb"^[^:\n]{1,64}:(?:.*\\\r?\n)*.*$", re.MULTILINE)
_SSH_BODY = re.compile(rb"(?<!\S)(?:ssh|ecdsa|sk)-\S{1,60} +(AAAA[A-Za-z0-9+/=]+)")

_ENCRYPTED = "is encrypted; pipe it through `openssl pkey -in FILE` to --key -"
_ENCRYPTED_PKCS12 = "is PKCS #12 with a password; pipe it through `openssl pkcs12 -nodes -in FILE` to --key -"
_ENCRYPTED_SSH = "is an encrypted OpenSSH key; give a copy, unlocked with `ssh-keygen -p -N '' -f COPY`"
_UNREAD = {
    b"PuTTY-User-Key-File": "is a PuTTY key, which is not supported; export it in OpenSSH's format",
    b"BEGIN PGP": "is an OpenPGP key, which is not supported; give the key as PEM or DER",
    b'"kty"': "is a JSON Web Key, which is not supported; give the key as PEM or DER",
    b"<RSAKeyValue": "is an XML key, which is not supported; give the key as PEM or DER",
    b"BEGIN SSH2 ENCRYPTED": "is an ssh.com private key, which is not supported; give it as PEM or DER",
}


def read_rsa_key(path: str, private: bool = False) -> RsaKey:
    """The RSA key in a file. A private key, a certificate or a request also serves as a public one."""
    keys = [key for key in _read(path, RsaKey, "an RSA key") if key.d is not None or not private]
    key: RsaKey = _first(keys, display_name(path))
    if key.bits > MAX_RSA_BITS:
        limit = f"past the limit of {MAX_RSA_BITS:,} bits"
        raise InputError(f"{display_name(path)} holds a {key.bits:,}-bit key, {limit}")
    return key if private else key.public


def read_curve_key(path: str, private: bool = False) -> Any:
    """The `cryptography` package's object for an elliptic-curve or X25519 key."""
    if not private:
        return curve_key_in(read_bytes(path, MAX_BYTES), display_name(path))
    keys = _read(path, CurvePrivateKey | CurvePublicKey, "an elliptic-curve key")
    return _first([key for key in keys if isinstance(key, CurvePrivateKey)], display_name(path))


def curve_key_in(data: bytes, name: str) -> Any:
    """The same for the public key in a file that has been read already."""
    return _public(
        _first(_among(data, name, CurvePrivateKey | CurvePublicKey, "an elliptic-curve key"), name)
    )


def read_public_key(path: str) -> RsaKey | CurvePublicKey:
    """The public key in a file, of either kind."""
    keys = _read(path, RsaKey | CurvePrivateKey | CurvePublicKey, "an RSA or elliptic-curve key")
    return _public(_first(keys, display_name(path)))


def ascii_of(data: bytes) -> bytes:
    """The armour in a file that may be binary or text in any Unicode form: its ASCII, less zero bytes."""
    return bytes(byte for byte in data if 0 < byte < 128)


def _public(key: Any) -> RsaKey | CurvePublicKey:
    if isinstance(key, RsaKey):
        return key.public
    return key.public_key() if isinstance(key, CurvePrivateKey) else key


def _first(keys: list[Any], name: str) -> Any:
    """The first key, as in a chain of certificates. There is none only if public ones were passed over."""
    if not keys:
        raise InputError(f"{name} holds a public key; this needs the private one")
    if any(_public(key) != _public(keys[0]) for key in keys):
        notice(f"warning: {name} holds several different keys, and the first is used")
    return keys[0]


def _read(path: str, kinds: Any, wanted: str) -> list[Any]:
    return _among(read_bytes(path, MAX_BYTES), display_name(path), kinds, wanted)


def _among(data: bytes, name: str, kinds: Any, wanted: str) -> list[Any]:
    """Every key of these kinds in a file. There is at least one."""
    with warnings.catch_warnings(action="ignore"):
        found = list(_keys_in(data))
    if keys := [key for key in found if isinstance(key, kinds)]:
        return keys
    causes = [key for key in found if isinstance(key, str)]
    causes += [f"holds a key of another kind; give {wanted}"] if found else []
    causes += [cause for mark, cause in _UNREAD.items() if mark in ascii_of(data)]
    causes += [] if data.strip() else ["is empty"]
    causes += [f"is damaged or is not a key; give {wanted} as PEM or DER"]
    raise InputError(f"{name} {causes[0]}")


def _keys_in(data: bytes) -> Iterator[object]:
    """Keys of any kind and, for each that cannot be had, the reason as text."""
    yield from _from_der(data)
    text = ascii_of(data)
    for label, escaped in _PEM_BLOCK.findall(text):
        body = re.sub(rb"\\[rn]?", b"", escaped)  # As JSON or an environment's variable holds PEM.
        if b"Proc-Type:" in body:
            yield _ENCRYPTED
        elif label == b"OPENSSH PRIVATE KEY":
            armour = b"-----BEGIN %s-----\n%s\n-----END %s-----\n" % (label, b"".join(body.split()), label)
            yield from _loaded(_load_ssh_private, armour, _ENCRYPTED_SSH)
        else:
            yield from _from_der(_unarmoured(body))
    for body in _SSH_BODY.findall(text) + [_RFC4716_HEADER.sub(b"", b) for b in _RFC4716_BLOCK.findall(text)]:
        blob = _unarmoured(body)  # It starts with the length of the key's type, and the type.
        line = b"%s %s" % (blob[4 : 4 + int.from_bytes(blob[:4])], base64.b64encode(blob))
        yield from _loaded(serialization.load_ssh_public_key, line)
    yield from _from_der(_unarmoured(text))  # PEM without its first and last lines
    with suppress(ValueError):
        yield from _from_der(bytes.fromhex(text.decode().replace(":", "")))


def _unarmoured(text: bytes) -> bytes:
    with suppress(ValueError):
        return base64.b64decode(b"".join(text.split()), validate=True)
    return b""


# Testing the primes of a huge key would take minutes. Each signature is checked instead.
_UNCHECKED: dict[str, Any] = {"password": None, "unsafe_skip_rsa_key_validation": True}
_load_ssh_private = partial(serialization.load_ssh_private_key, **_UNCHECKED)
_DER_LOADERS: tuple[Callable[[bytes], object], ...] = (
    serialization.load_der_public_key,
    partial(serialization.load_der_private_key, **_UNCHECKED),
    lambda der: x509.load_der_x509_certificate(der).public_key(),
    lambda der: x509.load_der_x509_csr(der).public_key(),
    many_primes,
)


def _from_der(der: bytes) -> list[object]:
    with suppress(ValueError):
        der = der[: peek(der)]  # A line end may follow, or the uses for which a certificate is trusted.
    if is_pkcs12(der):
        return _from_pkcs12(der)
    for load in _DER_LOADERS:
        if keys := _loaded(load, der):
            return [_with_limits(key, der) for key in keys]
    with suppress(ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        chain = pkcs7.load_der_pkcs7_certificates(der)
        return [key for each in chain for key in _from_der(each.public_bytes(serialization.Encoding.DER))]
    return []


def _from_pkcs12(der: bytes) -> list[object]:
    try:
        key, certificate, others = pkcs12.load_key_and_certificates(der, None)
    except (ValueError, UnsupportedAlgorithm):
        return [_ENCRYPTED_PKCS12]
    certificates = [each.public_bytes(serialization.Encoding.DER) for each in (certificate, *others) if each]
    keys = [_with_limits(_plain(key), certificates[0] if certificate else b"")] if key else []
    return keys + [key for each in certificates for key in _from_der(each)]


def _loaded(load: Callable[[bytes], object], data: bytes, locked: str = _ENCRYPTED) -> list[object]:
    try:
        return [_plain(load(data))]
    except TypeError:  # How the library asks for a password.
        return [locked]
    except UnsupportedAlgorithm:
        return ["holds a key of a kind or on a curve that is not supported"]
    except (ValueError, IndexError, NotImplementedError, x509.InvalidVersion):
        return []


def _plain(key: object) -> object:
    return RsaKey.of(key) if isinstance(key, rsa.RSAPrivateKey | rsa.RSAPublicKey) else key


def _with_limits(key: object, der: bytes) -> object:
    return key.limited_to(pss_limits(der)) if isinstance(key, RsaKey) else key
