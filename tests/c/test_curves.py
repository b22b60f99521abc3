# SPDX-License-Identifier: Apache-2.0
"""ECDSA, ECDH and keys in C, against OpenSSL (through `cryptography`) and NIST's files."""

import ctypes
import hashlib
from functools import cache
from random import Random

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils, x25519

from coprime import Ecc
from coprime.cores.ecc.domain import Domain
from coprime.schemes import ecdsa
from tests.c.library import HARDWARE, Bytes, Code, Library, room, rsp_records
from tests.support import vector_path

CURVES = {
    "p256": ec.SECP256R1(),
    "p384": ec.SECP384R1(),
    "p521": ec.SECP521R1(),
    "secp256k1": ec.SECP256K1(),
    "brainpoolp256r1": ec.BrainpoolP256R1(),
}
"""In the order of `coprime_curve`, from 1."""
X25519, CUSTOM, AS_DER, AS_RAW = 6, 255, 0, 1
DER, SPKI = serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
BUILDS = [
    *(
        pytest.param((name, "stand-in"), id=name, marks=[pytest.mark.slow] * (name not in ("p256", "p521")))
        for name in CURVES
    ),
    pytest.param(("p256", "rtl"), id="p256-rtl", marks=pytest.mark.slow),
]


class Key(ctypes.Structure):
    _fields_ = (("curve", ctypes.c_int), ("point", Bytes), ("secret", Bytes))


class Curve:
    """A library for one curve, and a key on it."""

    def __init__(self, library, name):
        self.library, self.name, self.theirs = library, name, CURVES[name]
        self.on, self.size = ([library.device], [*CURVES].index(name) + 1), (self.theirs.key_size + 7) // 8
        self.secret = Random(name).getrandbits(self.theirs.key_size - 1).to_bytes(self.size)
        self.private = ec.derive_private_key(int.from_bytes(self.secret), self.theirs)
        self.points = points_of(self.private)

    def sign(self, digest, form=AS_DER, secret=None, size=150):
        signature, length = room(size), ctypes.c_size_t(size)
        outputs = [signature, ctypes.byref(length)]
        result = self.library.ecdsa_sign(*self.on, secret or self.secret, digest, form, outputs)
        return signature.raw[: length.value] if result == Code.OK else result

    def verify(self, digest, signature, form=AS_DER, point=None):
        return self.library.ecdsa_verify(*self.on, point or self.points[0], digest, form, signature)


def points_of(private):
    forms = serialization.PublicFormat.UncompressedPoint, serialization.PublicFormat.CompressedPoint
    return [private.public_key().public_bytes(serialization.Encoding.X962, form) for form in forms]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return cache(lambda name, hardware: Library(tmp_path_factory.mktemp(name), Ecc(curve=name), hardware))


@pytest.fixture(params=BUILDS)
def curve(request, built):
    built(*request.param).draw_from(None)
    return Curve(built(*request.param), request.param[0])


@pytest.fixture
def p256(built):
    built("p256", "stand-in").draw_from(None)
    return Curve(built("p256", "stand-in"), "p256")


def test_ecdsa_agrees_with_openssl_both_ways(curve):
    """With no source of randomness the two make the same signature, by RFC 6979."""
    for i, algorithm in enumerate((hashes.SHA224(), hashes.SHA256(), hashes.SHA384(), hashes.SHA512())):
        digest = b"\xff" * 32 if i == 1 else hashlib.new(algorithm.name, b"image").digest()
        theirs = curve.private.sign(digest, ec.ECDSA(utils.Prehashed(algorithm), deterministic_signing=True))
        raw = b"".join(half.to_bytes(curve.size) for half in utils.decode_dss_signature(theirs))
        form, signature = (AS_RAW, raw) if i == 3 else (AS_DER, theirs)
        assert curve.sign(digest, form) == signature
        assert curve.verify(digest, signature, form, curve.points[i % 2]) == Code.OK
    assert curve.verify(b"\1" + digest[1:], raw, AS_RAW) == Code.BAD_SIGNATURE


def test_a_source_of_randomness_is_mixed_in_and_never_relied_on(p256):
    digest, other = (hashlib.sha256(each).digest() for each in (b"a", b"b"))
    plain = p256.sign(digest)
    p256.library.draw_from(Random(0).randbytes)
    hedged = [p256.sign(digest) for _ in range(2)]
    assert len({plain, *hedged}) == 3
    p256.private.public_key().verify(hedged[0], b"a", ec.ECDSA(hashes.SHA256()))
    p256.library.draw_from(bytes)  # A generator that is stuck
    assert p256.sign(digest, AS_RAW)[:32] != p256.sign(other, AS_RAW)[:32]
    p256.library.draw_from(lambda _: None)
    assert p256.sign(digest) == Code.NO_RANDOMNESS


@pytest.mark.parametrize("source", [None, bytes], ids=["no-source", "stuck-source"])
def test_a_bit_that_flips_on_its_way_to_the_core_lets_no_other_signature_out(p256, source):
    digest, registers = hashlib.sha256().digest(), p256.library.registers
    p256.library.draw_from(source)
    registers.words = 0
    good, words = p256.sign(digest), registers.words
    operand_words = [word for word in range(words) if word % (words // 2)]
    assert len(operand_words) == 2 * 3 * 8
    for word in operand_words[:: 1 if source is None else 5]:
        registers.words, registers.flips = 0, {word: 1 << word % 16}
        result, registers.flips = p256.sign(digest), {}
        assert result == Code.FAULT
    assert p256.sign(digest) == good


def test_signing_draws_again_by_itself_as_rfc_6979_does(tmp_path):
    """On 29 points many nonces are out of range, equal the key, or make r or s zero."""
    options = Ecc.examples[0]
    library, retries = Library(tmp_path, Ecc(**options)), 0
    domain = Domain(*(options[name] for name in ("p", "a", "b", "order", "gx", "gy")))
    n = domain.order
    for d in range(1, n):
        for digest in (hashlib.sha256(bytes([i])).digest() for i in range(6)):
            for k in ecdsa.nonces(n, d, digest, "sha256"):
                r = domain.multiply(k, domain.base)[0] % n
                s = (ecdsa.leftmost_bits(digest, n) + r * d) * pow(k, -1, n) % n
                if r and s and k != d:
                    break
                retries += 1
            signature, length = room(2), ctypes.c_size_t(2)
            outputs = [signature, ctypes.byref(length)]
            assert (
                library.ecdsa_sign([library.device], CUSTOM, bytes([d]), digest, AS_RAW, outputs) == Code.OK
            )
            assert signature.raw == bytes([r, s])
    assert retries > 5
    assert library.ec_check_point([library.device], CUSTOM, bytes([2, domain.gx])) == Code.UNSUPPORTED


def test_bad_keys_digests_and_buffers_are_refused(p256):
    digest = hashlib.sha256().digest()
    good, (point, compressed) = p256.sign(digest), p256.points
    for secret in (bytes(32), b"\xff" * 32):
        assert p256.sign(digest, secret=secret) == Code.BAD_OPERAND
    assert p256.sign(digest, secret=p256.secret[1:]) == p256.sign(digest[:19]) == Code.BAD_LENGTH
    assert p256.sign(digest, size=71) == p256.sign(digest, AS_RAW, size=63) == Code.BAD_LENGTH
    assert p256.sign(digest, size=72) == good and p256.sign(digest, 2) == Code.BAD_OPERAND
    assert p256.verify(digest[:20], p256.sign(digest[:20])) == Code.OK
    assert p256.verify(b"", point[1:33] * 2, AS_RAW) == p256.verify(digest, b"") == Code.BAD_LENGTH
    off_curve, no_root = point[:-1] + bytes([point[-1] ^ 1]), b"\2" + (1).to_bytes(32)
    for wrong in (off_curve, no_root, b"\3" + b"\xff" * 32, b"\0", point[1:], point[:33], b"\6" + point[1:]):
        assert p256.verify(digest, good, point=wrong) == Code.BAD_OPERAND
        assert p256.library.ec_check_point(*p256.on, wrong) == Code.BAD_OPERAND
        assert p256.library.ecdh(*p256.on, p256.secret, wrong, room(32)) == Code.BAD_OPERAND
    assert p256.verify(digest, good, point=bytes([compressed[0] ^ 1]) + compressed[1:]) == Code.BAD_SIGNATURE
    assert p256.library.ec_check_point(*p256.on, compressed) == Code.OK
    assert p256.library.ec_check_point(p256.on[0], 2, point) == Code.UNSUPPORTED


def test_only_strict_der_is_a_signature(p256):
    digest = next(each for i in range(99) if len(p256.sign(each := hashlib.sha256(bytes(i)).digest())) == 72)
    good = p256.sign(digest)
    r, s = good[2:37], good[37:]

    def sequence(contents):
        return bytes([0x30, len(contents)]) + contents

    assert p256.verify(digest, sequence(r + s)) == Code.OK
    for wrong in (
        *(
            good + b"\0",
            good[:-1],
            b"\x30\x81" + good[1:],
            b"\x30\x80" + r + s + bytes(2),
            b"\x31" + good[1:],
        ),
        *map(sequence, (r, r + s + b"\5\0", b"\2\x22\0" + r[2:] + s, b"\2\x20" + r[3:] + s, b"\2\0" + s)),
        *map(sequence, (b"\2\x21\1" + r[3:] + s, b"\2\1\0" + s, r + b"\2\1\0", b"\2\x81" + r[1:] + s)),
    ):
        assert p256.verify(digest, wrong) == Code.BAD_SIGNATURE


def test_keys_and_shared_secrets_agree_with_openssl(curve):
    library, secret, shared = curve.library, room(curve.size), room(curve.size)
    assert library.ec_generate(*curve.on, secret, room(1 + curve.size)) == Code.NO_RANDOMNESS
    draws = iter(
        [bytes(curve.size), b"\xff" * curve.size, *(Random(i).randbytes(curve.size) for i in range(9))]
    )
    library.draw_from(lambda _: next(draws))
    for form, peer in enumerate(curve.points):
        point = room(len(peer))
        assert library.ec_generate(*curve.on, secret, point) == Code.OK
        ours = ec.derive_private_key(int.from_bytes(secret.raw), curve.theirs)
        assert point.raw == points_of(ours)[form]
        assert library.ecdh(*curve.on, secret, peer, shared) == Code.OK
        assert shared.raw == curve.private.exchange(ec.ECDH(), ours.public_key())
    assert library.ec_generate(*curve.on, secret, room(curve.size)) == Code.BAD_LENGTH and not any(secret.raw)
    library.draw_from(bytes)
    assert library.ec_generate(*curve.on, secret, point) == Code.NO_RANDOMNESS


@pytest.mark.parametrize("hardware", HARDWARE)
def test_x25519_has_the_same_calls(built, hardware):
    library, secret, public, shared = built("x25519", hardware), room(32), room(32), room(32)
    on, theirs = ([library.device], X25519), x25519.X25519PrivateKey.from_private_bytes(bytes(range(32)))
    library.draw_from(Random(1).randbytes)
    assert library.ec_generate(*on, secret, public) == Code.OK
    assert library.ecdh(*on, secret, theirs.public_key().public_bytes_raw(), shared) == Code.OK
    assert shared.raw == theirs.exchange(x25519.X25519PublicKey.from_public_bytes(public.raw))
    assert library.ecdh(*on, secret, bytes(32), shared) == Code.ZERO_RESULT
    assert library.ecdh(*on, secret, bytes(33), shared) == Code.BAD_LENGTH


def test_keys_are_read_from_each_form_of_der(p256):
    def read(der):
        key = Key()
        result = p256.library.ec_read_key([ctypes.byref(key)], der)
        return (key.curve, bytes(key.point), bytes(key.secret)) if result == Code.OK else result

    plain, pkcs8 = serialization.NoEncryption(), serialization.PrivateFormat.PKCS8
    for name in CURVES:
        curve = Curve(p256.library, name)
        assert read(curve.private.public_key().public_bytes(DER, SPKI)) == (curve.on[1], curve.points[0], b"")
        for form in (pkcs8, serialization.PrivateFormat.TraditionalOpenSSL):
            der = curve.private.private_bytes(DER, form, plain)
            assert read(der) == (curve.on[1], curve.points[0], curve.secret)
            assert read(der[:-1]) == read(der + b"\0") == Code.BAD_OPERAND
    private = x25519.X25519PrivateKey.from_private_bytes(bytes([64] * 32))
    public = private.public_key()
    assert read(private.private_bytes(DER, pkcs8, plain)) == (X25519, b"", private.private_bytes_raw())
    assert read(public.public_bytes(DER, SPKI)) == (X25519, public.public_bytes_raw(), b"")
    assert read(ec.derive_private_key(5, ec.SECP224R1()).private_bytes(DER, pkcs8, plain)) == Code.UNSUPPORTED


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("p256", "stand-in"),
        *(pytest.param(name, "stand-in", marks=pytest.mark.slow) for name in ("p384", "p521")),
        pytest.param("p256", "rtl", marks=pytest.mark.slow),
    ],
)
def test_nists_cases_pass_and_fail_as_they_should(built, name, hardware):
    cases = rsp_records(vector_path("published/ECDSA_SigVer.rsp"))
    curve, verdicts = Curve(built(name, hardware), name), []
    for case in (each for each in cases if each["section"].startswith(f"P-{name[1:]},")):
        x, y, r, s = (int(case[each], 16).to_bytes(curve.size) for each in ("Qx", "Qy", "R", "S"))
        digest = hashlib.new(
            case["section"][6:].replace("-", "").lower(), bytes.fromhex(case["Msg"])
        ).digest()
        verdicts.append(curve.verify(digest, r + s, AS_RAW, b"\4" + x + y))
        assert verdicts[-1] == (Code.OK if case["Result"].startswith("P") else Code.BAD_SIGNATURE)
    assert (len(verdicts), verdicts.count(Code.OK)) == (75, 15)
