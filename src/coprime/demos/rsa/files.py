# SPDX-License-Identifier: Apache-2.0
"""RSA keys, messages and signatures from files. No message here shows any of a key file's contents."""

import base64
import hashlib
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from coprime.demos.rsa.signatures import PrivateKey, PublicKey
from coprime.errors import InputError
from coprime.inputs.text import display_name, open_binary, read_bytes

_MAX_BYTES = 1 << 16
_MAX_KEY_BITS = 4096
_ENCRYPTED = object()
_PEM_BLOCK = re.compile(rb"-----BEGIN ([A-Z0-9 ]{1,40})-----(.*?)-----END", re.DOTALL)

# Testing the primes of a huge key would take minutes. `demos.rsa.sign` checks each signature instead.
_load_private = partial(
    serialization.load_der_private_key, password=None, unsafe_skip_rsa_key_validation=True
)
_LOADERS: tuple[Callable[[bytes], object], ...] = (
    serialization.load_der_public_key,
    _load_private,
    lambda der: x509.load_der_x509_certificate(der).public_key(),
)


def read_public_key(path: str) -> PublicKey:
    """The key in a PEM or DER file: a public key, a private key or a certificate."""
    key = _read_keys(path)[0]
    return key.public if isinstance(key, PrivateKey) else key


def read_private_key(path: str) -> PrivateKey:
    """The unencrypted PKCS#1 or PKCS#8 key in a PEM or DER file."""
    for key in _read_keys(path):
        if isinstance(key, PrivateKey):
            return key
    raise InputError(f"{display_name(path)} holds a public key; signing needs the private one")


def private_key_of(key: rsa.RSAPrivateKey) -> PrivateKey:
    """The numbers in one of the `cryptography` package's keys."""
    numbers = key.private_numbers()
    return PrivateKey(PublicKey(numbers.public_numbers.n, numbers.public_numbers.e), numbers.d)


def read_digest(path: str) -> bytes:
    """The SHA-256 of a file of any size, byte for byte."""
    digest = hashlib.sha256()
    with open_binary(path) as stream:
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
    return digest.digest()


def read_signature(path: str, size: int) -> bytes:
    """A signature as raw bytes, or as hex or Base64 that comes to `size` bytes."""
    data = read_bytes(path, _MAX_BYTES)
    if len(data) != size:
        text = b"".join(_ascii(data).rpartition(b")= ")[2].split()).removeprefix(
            b"0x"
        )  # `openssl dgst -hex` names the file first.
        for decode in (partial(base64.b16decode, casefold=True), partial(base64.b64decode, validate=True)):
            with suppress(ValueError):
                if len(decoded := decode(text)) == size:
                    return decoded
    return data


def _read_keys(path: str) -> list[PublicKey | PrivateKey]:
    """Every RSA key in a file. There is at least one."""
    data, name = read_bytes(path, _MAX_BYTES), display_name(path)
    blocks = _PEM_BLOCK.findall(_ascii(data))
    found = [_parse(data)] if not blocks else [_parse_pem(body) for _, body in blocks]
    keys: list[PublicKey | PrivateKey] = []
    for key in found:
        if isinstance(key, rsa.RSAPrivateKey | rsa.RSAPublicKey) and key.key_size > _MAX_KEY_BITS:
            raise InputError(
                f"{name} holds a {key.key_size:,}-bit key, past the limit of {_MAX_KEY_BITS:,} bits"
            )
        if isinstance(key, rsa.RSAPrivateKey):
            keys.append(private_key_of(key))
        elif isinstance(key, rsa.RSAPublicKey):
            keys.append(PublicKey(key.public_numbers().n, key.public_numbers().e))
    if keys:
        return keys
    if _ENCRYPTED in found:
        raise InputError(f"{name} is encrypted; pipe it through `openssl pkey -in FILE` to --key -")
    if any(key is not None for key in found):
        raise InputError(f"{name} holds a key of another kind; give an RSA key")
    if b"OPENSSH" in data or data.startswith(b"ssh-"):
        raise InputError(f"{name} is in OpenSSH's format; convert it with `ssh-keygen -m PEM`")
    raise InputError(f"{name} is damaged or is not a key; give an RSA key as PEM or DER")


def _parse_pem(body: bytes) -> object:
    if b"Proc-Type:" in body:
        return _ENCRYPTED
    try:
        return _parse(base64.b64decode(b"".join(body.split()), validate=True))
    except ValueError:
        return None


def _parse(der: bytes) -> object:
    """A key of any kind, `_ENCRYPTED` or None."""
    for load in _LOADERS:
        try:
            with warnings.catch_warnings(action="ignore"):
                return load(der)
        except TypeError:  # How the library asks for a password.
            return _ENCRYPTED
        except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
            continue
    return None


def _ascii(data: bytes) -> bytes:
    """Text in UTF-8, UTF-16 or UTF-32 without its byte-order mark, its zero bytes and all but ASCII."""
    return bytes(byte for byte in data if 0 < byte < 128)
