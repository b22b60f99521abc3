# SPDX-License-Identifier: Apache-2.0
"""RSA's signatures in C, against OpenSSL (through `cryptography`) and NIST's files."""

import ctypes
import hashlib
from functools import cache
from random import Random

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa

from coprime import Rsa
from tests.c.library import ALGORITHMS, HARDWARE, Bytes, Code, Library, room, rsp_records
from tests.support import vector_path

ANY_SALT = 2**64 - 1
MESSAGE = b"image"
DER, PLAIN = serialization.Encoding.DER, serialization.NoEncryption()


class Key(ctypes.Structure):
    _fields_ = [(name, Bytes) for name in ("n", "e", "p", "q", "dp", "dq", "qinv")]

    @classmethod
    def of(cls, **numbers):
        key = cls()
        key.kept = {name: value.to_bytes(value.bit_length() // 8 + 1) for name, value in numbers.items()}
        for name, data in key.kept.items():
            setattr(key, name, Bytes(ctypes.cast(data, ctypes.c_void_p), len(data)))
        return key

    @property
    def passed(self):
        return [ctypes.byref(self)]


@cache
def signer(bits=1024):
    """OpenSSL makes no key of an odd length below 2,048 bits, so the primes are found here."""
    rng, primes = Random(bits), []
    while len(primes) < 2:
        size = (bits + len(primes)) // 2
        p = rng.getrandbits(size) | 3 << size - 2 | 1
        if p % 65537 != 1 and all(pow(base, p - 1, p) == 1 for base in (2, 3, 5, 7)):
            primes.append(p)
    p, q = primes
    d, public = pow(65537, -1, (p - 1) * (q - 1)), rsa.RSAPublicNumbers(65537, p * q)
    return rsa.RSAPrivateNumbers(p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public).private_key()


def key_of(private):
    own = private.private_numbers()
    public = own.public_numbers
    return Key.of(n=public.n, e=public.e, p=own.p, q=own.q, dp=own.dmp1, dq=own.dmq1, qinv=own.iqmp)


def hashed(name, message=MESSAGE):
    return ALGORITHMS.index(name), hashlib.new(name, message).digest()


@pytest.fixture(scope="module", params=HARDWARE)
def core(request, tmp_path_factory):
    return Library(tmp_path_factory.mktemp("rsa"), Rsa(bits=1056), request.param)


def verdict(core, key, name, signature, salt=None, message=MESSAGE):
    algorithm, digest = hashed(name, message)
    if salt is None:
        return core.rsa_pkcs1_verify([core.device], key.passed, algorithm, digest, signature)
    return core.rsa_pss_verify([core.device], key.passed, algorithm, salt, digest, signature)


@pytest.mark.parametrize("name", ["sha224", "sha256", "sha384", "sha512", "sha3_256", "sha3_512"])
def test_pkcs1_agrees_with_openssl_both_ways(core, name):
    theirs = signer().sign(MESSAGE, padding.PKCS1v15(), getattr(hashes, name.upper())())
    key, ours = key_of(signer()), room(128)
    assert core.rsa_pkcs1_sign([core.device], key.passed, *hashed(name), ours) == Code.OK
    assert ours.raw == theirs and verdict(core, key, name, theirs) == Code.OK
    assert verdict(core, key, name, theirs, message=b"other") == Code.BAD_SIGNATURE


@pytest.mark.parametrize(
    ("bits", "name"), [(1024, "sha256"), (1025, "sha384"), (1026, "sha224"), (1031, "sha512")]
)
def test_pss_agrees_with_openssl_both_ways_at_each_end_of_the_salt(core, bits, name):
    """With 1,025 bits the encoded message is a byte shorter than n."""
    private, algorithm, size = signer(bits), getattr(hashes, name.upper())(), (bits + 7) // 8
    key, longest, ours = key_of(private), (bits + 6) // 8 - algorithm.digest_size - 2, room(size)
    code, digest = hashed(name)
    core.draw_from(Random(bits).randbytes)
    for salt in (0, 20, longest):
        scheme = padding.PSS(padding.MGF1(algorithm), salt)
        theirs = private.sign(MESSAGE, scheme, algorithm)
        assert verdict(core, key, name, theirs, salt) == verdict(core, key, name, theirs, ANY_SALT) == Code.OK
        assert verdict(core, key, name, theirs, abs(salt - 1)) == Code.BAD_SIGNATURE
        assert core.rsa_pss_sign([core.device], key.passed, code, salt, digest, ours) == Code.OK
        private.public_key().verify(ours.raw, MESSAGE, scheme, algorithm)
        assert (ours.raw == theirs) == (salt == 0)
    for salt in (longest + 1, ANY_SALT):
        assert core.rsa_pss_sign([core.device], key.passed, code, salt, digest, ours) == Code.BAD_LENGTH
    for source in (None, lambda _: None):
        core.draw_from(source)
        assert core.rsa_pss_sign([core.device], key.passed, code, 20, digest, ours) == Code.NO_RANDOMNESS


@pytest.mark.parametrize("salt", [None, 32])
def test_a_change_in_any_byte_of_the_padding_is_found(core, salt):
    private, algorithm = signer(), hashes.SHA256()
    scheme = padding.PKCS1v15() if salt is None else padding.PSS(padding.MGF1(algorithm), salt)
    good, key, own = private.sign(MESSAGE, scheme, algorithm), key_of(private), private.private_numbers()
    n = own.public_numbers.n
    block = pow(int.from_bytes(good), 65537, n)
    changed = [block ^ 1 << 8 * byte + byte % 8 for byte in range(128)]
    forged = [pow(each, own.d, n).to_bytes(128) for each in changed if each < n]
    for wrong in (*forged, good[1:], b"\0" + good, n.to_bytes(128), bytes(128), b"\xff" * 128):
        assert verdict(core, key, "sha256", wrong, salt) == Code.BAD_SIGNATURE
    assert verdict(core, key, "sha256", b"", salt) == Code.BAD_LENGTH


def test_no_weak_key_verifies_a_signature(core):
    n, good = (
        signer().public_key().public_numbers().n,
        signer().sign(MESSAGE, padding.PKCS1v15(), hashes.SHA256()),
    )
    block = pow(int.from_bytes(good), 65537, n).to_bytes(128)
    code, digest = hashed("sha256")
    for e in (0, 1, 2, 65536, 1 << 1030 | 1):
        for salt in (None, 32):
            assert verdict(core, Key.of(n=n, e=e), "sha256", block, salt) == Code.BAD_OPERAND
        arguments = n.to_bytes(129), e.to_bytes(130), code, digest, block
        assert core.verify_pkcs1([core.device], *arguments) == Code.BAD_OPERAND
    assert verdict(core, Key.of(n=n + 1, e=3), "sha256", good) == Code.BAD_OPERAND
    assert verdict(core, Key.of(n=n << 40 | 1, e=3), "sha256", bytes(133)) == Code.UNSUPPORTED
    assert verdict(core, Key.of(n=n >> 600 | 1, e=3), "sha256", bytes(53)) == Code.BAD_LENGTH
    assert verdict(core, Key.of(n=n), "sha256", good) == Code.BAD_LENGTH
    key = key_of(signer())
    for short in (digest[:31], b""):
        assert core.rsa_pkcs1_verify([core.device], key.passed, code, short, good) == Code.BAD_LENGTH


def test_signing_needs_a_whole_sound_key_and_no_sha1(core):
    key, public, signature = (
        key_of(signer()),
        Key.of(n=signer().public_key().public_numbers().n, e=65537),
        room(128),
    )
    assert core.rsa_pkcs1_sign([core.device], public.passed, *hashed("sha256"), signature) == Code.BAD_LENGTH
    assert core.rsa_pkcs1_sign([core.device], key.passed, *hashed("sha1"), signature) == Code.UNSUPPORTED
    assert core.rsa_pkcs1_sign([core.device], key.passed, *hashed("sha256"), room(129)) == Code.BAD_LENGTH
    key.dp = key.dq
    assert core.rsa_pkcs1_sign([core.device], key.passed, *hashed("sha256"), signature) == Code.FAULT
    assert not any(signature.raw)


def test_keys_are_read_from_each_form_of_der(core):
    private, key, wanted = signer(), Key(), key_of(signer())
    public_forms = (serialization.PublicFormat.PKCS1, serialization.PublicFormat.SubjectPublicKeyInfo)
    private_forms = (serialization.PrivateFormat.TraditionalOpenSSL, serialization.PrivateFormat.PKCS8)
    files = [(private.public_key().public_bytes(DER, form), 2) for form in public_forms]
    files += [(private.private_bytes(DER, form, PLAIN), 7) for form in private_forms]
    for der, parts in files:
        assert core.rsa_read_key(key.passed, der) == Code.OK
        for i, (name, _) in enumerate(Key._fields_):
            found, right = (int.from_bytes(bytes(getattr(each, name))) for each in (key, wanted))
            assert found == right * (i < parts)
        for damaged in (der[:-1], der + b"\0"):
            assert core.rsa_read_key(key.passed, damaged) == Code.BAD_OPERAND and not key.n.data
    other = ec.derive_private_key(5, ec.SECP256R1()).public_key().public_bytes(DER, public_forms[1])
    assert core.rsa_read_key(key.passed, other) == Code.UNSUPPORTED


@pytest.mark.parametrize("hardware", HARDWARE)
def test_nists_cases_pass_and_fail_as_they_should(tmp_path, hardware):
    files = [vector_path(f"published/RSA_SigVer{kind}_186-3.rsp") for kind in ("15", "PSS")]
    core, verdicts = Library(tmp_path, Rsa(bits=3072, public_only=True), hardware), []
    for path in files:
        for case in rsp_records(path):
            key, name = Key.of(n=int(case["n"], 16), e=int(case["e"], 16)), case["SHAAlg"].lower()
            salt = case.get("SaltVal") and len(case["SaltVal"]) // 2 * (case["SaltVal"] != "00")
            given = (
                int(case["S"], 16).to_bytes(int(case["section"].split()[-1]) // 8),
                salt,
                bytes.fromhex(case["Msg"].zfill(256)),  # A few lack a digit.
            )
            verdicts.append(verdict(core, key, name, *given))
            assert verdicts[-1] == (Code.OK if case["Result"] == "P" else Code.BAD_SIGNATURE)
    assert (len(verdicts), verdicts.count(Code.OK)) == (540, 90)
    assert core.rsa_pkcs1_sign([core.device], key.passed, *hashed("sha256"), room(384)) == Code.UNSUPPORTED
