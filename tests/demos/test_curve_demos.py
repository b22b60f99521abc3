# SPDX-License-Identifier: Apache-2.0
"""The ECDSA and ECDH demos, against OpenSSL's command line and RFC 6979."""

import base64
import hashlib
import stat

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature

from coprime import Ecc, Simulator
from coprime.cores.ecc.curves import NAMED
from coprime.demos.curves import keys, signing
from coprime.inputs.keys import KeyFile
from coprime.schemes import ecdsa
from tests.support import run_cli, tool

OTHERS = [
    pytest.param(name, marks=pytest.mark.slow) for name in ("P-384", "P-521", "secp256k1", "brainpoolP256r1")
]
RFC_6979_KEY = 0xC9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721


def make_keys(folder, curve, name="key"):
    kind = (
        ["-algorithm", "X25519"] if curve == "x25519" else ["-algorithm", "EC", "-pkeyopt", f"group:{curve}"]
    )
    tool(folder, "openssl", "genpkey", *kind, "-out", f"{name}.pem")
    tool(folder, "openssl", "pkey", "-in", f"{name}.pem", "-pubout", "-out", f"{name}.pub")
    (folder / "message").write_bytes(b"\xef\xbb\xbfany\r\nbytes\x00")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sign(*options, key="key.pem"):
    return run_cli("demo", "ecdsa-sign", "--key", key, "--message", "message", *options)


def verify(*options, key="key.pub", message="message", signature="signature"):
    return run_cli(
        "demo", "ecdsa-verify", "--key", key, "--message", message, "--signature", signature, *options
    )


def point_of(path, form):
    key = serialization.load_pem_public_key(path.read_bytes())
    return key.public_bytes(serialization.Encoding.X962, getattr(serialization.PublicFormat, form))


@pytest.mark.flags("demo ecdsa-sign --key", "demo ecdsa-sign --message", "demo ecdsa-sign --output")
@pytest.mark.flags("demo ecdsa-verify --key", "demo ecdsa-verify --message", "demo ecdsa-verify --signature")
@pytest.mark.parametrize("curve", ["P-256", *OTHERS])
def test_openssl_agrees_in_both_directions(here, curve):
    make_keys(here, curve)
    assert sign("--output", "ours").status == 0
    tool(here, "openssl", "dgst", "-sha256", "-verify", "key.pub", "-signature", "ours", "message")
    tool(here, "openssl", "dgst", "-sha256", "-sign", "key.pem", "-out", "signature", "message")
    assert "is valid" in verify().out
    wrong = verify(message="key.pub")
    assert (wrong.status, wrong.out.count("is invalid")) == (1, 1)


@pytest.mark.flags("demo ecdsa-sign --hash", "demo ecdsa-sign --format", "demo ecdsa-sign --json")
@pytest.mark.flags("demo ecdsa-verify --hash", "demo ecdsa-verify --json")
def test_the_signatures_of_rfc_6979_come_out_and_verify_raw(here):
    key = ec.derive_private_key(RFC_6979_KEY, ec.SECP256R1())
    plain = serialization.Encoding.DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (here / "key.der").write_bytes(key.private_bytes(*plain))
    (here / "message").write_bytes(b"sample")
    [line] = sign("--json", key="key.der").lines
    assert int(line["r"], 16) == 0xEFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716
    assert int(line["s"], 16) == 0xF7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8
    raw = sign("--hash", "SHA-512", "--format", "raw", key="key.der").out
    r, s = decode_dss_signature(key.sign(b"sample", ec.ECDSA(hashes.SHA512(), deterministic_signing=True)))
    assert raw == f"{r:064x}{s:064x}\n"
    (here / "signature").write_text(raw)
    assert verify("--json", "--hash", "sha256", key="key.der").lines[0]["valid"] is False
    assert verify("--json", key="key.der").lines[0]["hash"] == "sha512"
    [line] = verify("--json", "--hash", "sha512", key="key.der").lines
    assert (line["valid"], line["hash"], line["total_cycles"]) == (
        True,
        "sha512",
        Ecc().command("verify").cycle_limit,
    )


@pytest.mark.parametrize("hash_type", [hashes.SHA1, hashes.SHA256, hashes.SHA512])
@pytest.mark.parametrize("curve", [ec.SECP521R1, ec.BrainpoolP256R1])
def test_nonces_are_openssls_where_they_are_cut_or_drawn_again(curve, hash_type):
    domain = NAMED[keys.plain_name(curve.name)]
    for secret in range(1, 5):
        algorithm = ec.ECDSA(hash_type(), deterministic_signing=True)
        r, _ = decode_dss_signature(ec.derive_private_key(secret, curve()).sign(b"m", algorithm))
        nonce = next(
            ecdsa.nonces(domain.order, secret, hashlib.new(hash_type.name, b"m").digest(), hash_type.name)
        )
        assert ec.derive_private_key(nonce, curve()).public_key().public_numbers().x % domain.order == r


def test_a_nonce_that_the_core_refuses_is_followed_by_the_next():
    spec = Ecc(**Ecc.examples[0])
    digests = (hashlib.sha256(bytes([i])).digest() for i in range(256))
    digest = next(
        each
        for each in digests
        if spec.command().domain.multiply(
            next(ecdsa.nonces(29, 5, each, "sha256")), spec.command().domain.base
        )[0]
        % 29
        == 0
    )
    with Simulator(spec) as core:
        assert signing.sign(core, 29, 5, digest, "sha256")["r"] > 0


@pytest.mark.parametrize("curve", ["P-256", "P-521", "secp256k1"])
def test_a_public_key_reads_alike_in_every_form(here, curve):
    make_keys(here, curve)
    expected = keys.read_public_key(KeyFile("key.pub"), ())
    curves = ["secp256k1"] if curve == "secp256k1" else NAMED
    compress = ["openssl", "ec", "-in", "key.pem", "-pubout", "-conv_form", "compressed"]
    tool(here, *compress, "-outform", "DER", "-out", "compressed.der")
    assert keys.read_public_key(KeyFile("compressed.der"), ()) == expected
    for form in ("CompressedPoint", "UncompressedPoint"):
        point = point_of(here / "key.pub", form)
        for data in (
            point,
            point.hex().encode() + b"\r\n",
            base64.b64encode(point),
            point.hex().encode("utf-16"),
        ):
            (here / "bare").write_bytes(data)
            assert keys.read_public_key(KeyFile("bare"), curves, guess=True) == expected


@pytest.mark.flags("demo ecdh --key", "demo ecdh --peer", "demo ecdh --output", "demo ecdh --json")
@pytest.mark.parametrize("curve", ["P-256", "x25519", *OTHERS])
def test_ecdh_derives_what_openssl_derives_on_the_other_side(here, curve):
    make_keys(here, curve)
    make_keys(here, curve, "peer")
    tool(here, "openssl", "pkeyutl", "-derive", "-inkey", "peer.pem", "-peerkey", "key.pub", "-out", "theirs")
    theirs = (here / "theirs").read_bytes()
    both = ("demo", "ecdh", "--key", "key.pem", "--peer", "peer.pub", "--json")
    assert run_cli(*both).lines[0]["secret"] == f"0x{theirs.hex()}"
    assert "secret" not in run_cli(*both, "--output", "ours").lines[0]
    assert (here / "ours").read_bytes() == theirs
    assert stat.S_IMODE((here / "ours").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "words", [["ecdsa-sign"], ["ecdsa-verify"], ["ecdh"], ["ecdh", "--preset", "x25519"]]
)
def test_with_no_files_a_demo_uses_throwaway_keys(words):
    done = run_cli("demo", *words, "--json")
    assert (done.status, done.lines[0]["curve"]) == (0, words[2] if words[1:] else "p256")


def test_bad_keys_are_refused_in_one_line(here):
    for curve, name in (("P-256", "key"), ("P-224", "small"), ("x25519", "exchange")):
        make_keys(here, curve, name)
    point = point_of(here / "key.pub", "UncompressedPoint")
    (here / "off").write_bytes(point[:-1] + bytes([point[-1] ^ 1]))
    (here / "rootless").write_text("02" + "00" * 31 + "01")
    (here / "zero").write_bytes(bytes(32))
    (here / "signature").write_bytes(bytes(range(64)))
    exchange = ("demo", "ecdh", "--key")
    for done, cause in [
        (sign(key="key.pub"), "needs the private one"),
        (sign(key="small.pem"), "is on secp224r1"),
        (sign(key="exchange.pem"), "for key exchange alone"),
        (sign("--curve", "p384"), "the key is on p256, but the options ask for p384"),
        (sign("-o", "key.pem"), "would overwrite"),
        (verify(key="off"), "not on p256"),
        (verify("--curve", "p256", key="rootless"), "a point that is not on p256"),
        (verify(key="message"), "is not a key"),
        (run_cli(*exchange, "key.pem", "--peer", "off"), "not on p256"),
        (run_cli(*exchange, "key.pem", "--peer", "exchange.pub"), "must share a curve"),
        (run_cli(*exchange, "exchange.pem", "--peer", "zero"), "small order"),
    ]:
        assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
        assert cause in done.err


@pytest.mark.parametrize("data", [b"", b"\x30\x06\x02\x01\x00\x02\x01\x00", b"\xff" * 64, b"\x01" * 63])
def test_a_malformed_or_out_of_range_signature_is_invalid(here, data):
    make_keys(here, "P-256")
    (here / "signature").write_bytes(data)
    done = verify()
    assert (done.status, done.out.startswith("The signature is invalid")) == (1, True)


@pytest.mark.slow
def test_the_hash_that_suits_the_curve_is_tried_too(here):
    make_keys(here, "P-384")
    tool(here, "openssl", "dgst", "-sha384", "-sign", "key.pem", "-out", "signature", "message")
    assert "valid (ECDSA on p384 with SHA-384" in verify().out


def test_a_signature_by_sha_3_is_valid_and_padding_after_it_is_named(here):
    make_keys(here, "P-256")
    tool(here, "openssl", "dgst", "-sha3-384", "-sign", "key.pem", "-out", "der", "message")
    (here / "signature").write_text((here / "der").read_bytes().hex("-").upper())
    assert "valid (ECDSA on p256 with SHA3-384" in verify().out
    (here / "signature").write_bytes((here / "der").read_bytes() + bytes(5))
    done = verify()
    assert done.status == 1 and "its DER is followed by 5 more bytes" in done.out


def test_ecdh_takes_bare_private_keys_and_no_text_for_a_peer(here):
    ours, theirs = (x25519.X25519PrivateKey.from_private_bytes(bytes(range(i, i + 32))) for i in (0, 200))
    words, peer = ("demo", "ecdh", "--key", "key", "--peer", "peer"), theirs.public_key().public_bytes_raw()
    for spell in (bytes, base64.encodebytes, base64.b16encode):
        (here / "key").write_bytes(spell(ours.private_bytes_raw()))
        (here / "peer").write_bytes(spell(peer))
        assert run_cli(*words).out == theirs.exchange(ours.public_key()).hex() + "\n"
    for text, cause in (
        ("I will send you the key tonight\n", "not a key"),
        (peer.hex()[:32], "has 16 bytes"),
    ):
        (here / "peer").write_text(text)
        done = run_cli(*words, "--curve", "x25519")
        assert (done.status, done.out) == (2, "") and cause in done.err
    make_keys(here, "P-256", "other")
    (here / "peer").write_bytes(point_of(here / "other.pub", "UncompressedPoint")[1:])
    key = ec.derive_private_key(int.from_bytes(ours.private_bytes_raw()), ec.SECP256R1())
    other = serialization.load_pem_public_key((here / "other.pub").read_bytes())
    assert run_cli(*words).out == key.exchange(ec.ECDH(), other).hex() + "\n"
