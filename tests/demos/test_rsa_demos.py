# SPDX-License-Identifier: Apache-2.0
"""The RSA demos, against `openssl dgst`."""

import base64
import os
from pathlib import Path
from random import Random

import pytest

from coprime import CheckError, InputError, Rns, Simulator
from coprime.demos.rsa import signatures as rsa
from coprime.demos.rsa.files import read_private_key, read_public_key, read_signature
from tests.support import run_cli, tool

ARCHITECTURES = [each.arch_name() for each in Rns.architectures()]


def signed(folder, bits):
    (folder / "message").write_bytes(b"\xef\xbb\xbfany\r\nbytes\x00")
    tool(folder, "openssl", "genrsa", "-out", "key.pem", str(bits))
    tool(folder, "openssl", "pkey", "-in", "key.pem", "-pubout", "-out", "public.pem")
    tool(folder, "openssl", "dgst", "-sha256", "-sign", "key.pem", "-out", "signature", "message")
    return folder


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return signed(tmp_path_factory.mktemp("rsa 516"), 516)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return signed(tmp_path_factory.mktemp("rsa 2048"), 2048)


def verify(folder, *options, key="public.pem", message="message", signature="signature"):
    files = ("--key", folder / key, "--message", folder / message, "--signature", folder / signature)
    return run_cli("demo", "rsa-verify", *files, *options)


def sign(folder, *options, key="key.pem"):
    return run_cli("demo", "rsa-sign", "--key", folder / key, "--message", folder / "message", *options)


def assert_refused(done, cause):
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1) and cause in done.err


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_openssl_signatures_verify(large, arch):
    done = verify(large, "--arch", arch, "--json")
    [line] = done.lines
    assert (done.status, line["valid"], line["arch"], line["key_bits"]) == (0, True, arch, 2048)


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_openssl_verifies_our_signatures(small, tmp_path, arch):
    assert sign(small, "--arch", arch, "-o", tmp_path / "ours").status == 0
    assert (tmp_path / "ours").read_bytes() == (small / "signature").read_bytes()
    tool(
        small,
        "openssl",
        "dgst",
        "-sha256",
        "-verify",
        "public.pem",
        "-signature",
        tmp_path / "ours",
        "message",
    )


def test_wrong_signatures_are_invalid(large, tmp_path):
    good = (large / "signature").read_bytes()
    tool(large, "openssl", "dgst", "-sha384", "-sign", "key.pem", "-out", tmp_path / "sha384", "message")
    n = read_public_key(large / "public.pem").n
    for wrong, cause in (
        (good[:-1] + bytes([good[-1] ^ 1]), "not for this message"),
        ((tmp_path / "sha384").read_bytes(), "not for this message"),
        (bytes(256), "not for this message"),
        (n.to_bytes(256), "not below"),
        (b"\0" + good, "257 bytes"),
        (b"", "0 bytes"),
    ):
        (tmp_path / "wrong").write_bytes(wrong)
        done = verify(large, signature=tmp_path / "wrong")
        assert done.status == 1 and "invalid" in done.out and cause in done.out
    assert verify(large, message="public.pem").status == 1


def test_keys_in_every_form(small, tmp_path):
    private = read_private_key(small / "key.pem")
    for form in ("PEM", "DER"):
        for is_private, *command in (
            (True, "pkcs8", "-topk8", "-nocrypt", "-in"),
            (True, "rsa", "-traditional", "-in"),
            (False, "rsa", "-pubout", "-in"),
            (False, "rsa", "-RSAPublicKey_out", "-in"),
            (False, "req", "-x509", "-subj", "/CN=test", "-key"),
        ):
            tool(small, "openssl", *command, "key.pem", "-outform", form, "-out", tmp_path / "key")
            assert read_public_key(tmp_path / "key") == private.public
            assert not is_private or read_private_key(tmp_path / "key") == private
    text = (small / "key.pem").read_text()
    for saved in (
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", " ").encode(),
        ("Clé de test\n\n" + text.replace("\n", "\n    ")).encode("latin-1"),
        (small / "public.pem").read_bytes() + text.encode(),
    ):
        (tmp_path / "key").write_bytes(saved)
        assert read_private_key(tmp_path / "key") == private


def test_signatures_as_hex_and_base64(small, tmp_path):
    raw = (small / "signature").read_bytes()
    listed = tool(small, "openssl", "dgst", "-sha256", "-hex", "-sign", "key.pem", "message")
    for saved in (listed.encode(), f"0x{raw.hex().upper()}\r\n".encode("utf-16"), base64.encodebytes(raw)):
        (tmp_path / "signature").write_bytes(saved)
        assert read_signature(tmp_path / "signature", len(raw)) == raw


def test_damaged_keys_are_read_or_refused_cleanly(small, tmp_path):
    tool(small, "openssl", "pkey", "-in", "key.pem", "-outform", "DER", "-out", tmp_path / "key")
    rng, refusals = Random(0), 0
    for original in ((tmp_path / "key").read_bytes(), (small / "key.pem").read_bytes()):
        for _ in range(200):
            place = rng.randrange(len(original))
            (tmp_path / "key").write_bytes(
                original[:place] + rng.randbytes(1) + original[place + rng.randrange(3) :]
            )
            try:
                read_private_key(tmp_path / "key")
            except InputError as error:
                refusals += 1
                assert "give an RSA key" in str(error)
    assert refusals > 100


def test_unusable_files_and_options_are_refused(small, tmp_path):
    lock = ("-in", "key.pem", "-aes128", "-passout", "pass:test", "-out")
    tool(small, "openssl", "pkey", *lock, tmp_path / "locked")
    tool(small, "openssl", "rsa", "-traditional", *lock, tmp_path / "locked-old")
    tool(small, "openssl", "genpkey", "-algorithm", "ed25519", "-out", tmp_path / "edwards")
    assert_refused(sign(small, key=tmp_path / "locked"), "is encrypted")
    assert_refused(sign(small, key=tmp_path / "locked-old"), "is encrypted")
    assert_refused(sign(small, key=tmp_path / "edwards"), "another kind")
    assert_refused(sign(small, key="public.pem"), "needs the private one")
    assert_refused(sign(small, key="message"), "is not a key")
    assert_refused(sign(small, "-o", small / "key.pem"), "would overwrite the --key file")
    assert_refused(sign(small, "-o", tmp_path / "absent" / "signature"), "no folder")
    assert_refused(verify(small, message="absent"), "cannot read")
    assert_refused(verify(small, "--bits", 512), "the key has 516 bits")
    assert_refused(run_cli("demo", "rsa-verify", "--key", small / "public.pem"), "--message is missing")
    with pytest.raises(InputError, match="too short for SHA-256"):
        rsa.padded(bytes(32), rsa.PublicKey(2**480 + 1, 3))


def test_a_wrong_private_exponent_gives_no_signature(small):
    key = read_private_key(small / "key.pem")
    with Simulator(Rns(bits=516, op="exp")) as core, pytest.raises(CheckError, match="does not verify"):
        rsa.sign(core, rsa.PrivateKey(key.public, key.d + 2), bytes(32))


@pytest.mark.slow  # It builds everything afresh, in a cache of its own.
def test_the_private_exponent_is_never_shown_or_cached(small, tmp_path, monkeypatch):
    monkeypatch.setenv("COPRIME_CACHE", str(tmp_path))
    key = read_private_key(small / "key.pem")
    done = sign(small, "--json")
    stored = [Path(folder, name).read_bytes() for folder, _, names in os.walk(tmp_path) for name in names]
    assert done.status == 0 and stored
    piece = key.d >> 64 & 2**64 - 1
    forms = (f"{piece:x}".encode(), str(key.d)[:20].encode(), piece.to_bytes(8), piece.to_bytes(8, "little"))
    for data in (*stored, (done.out + done.err + repr(key)).encode()):
        assert not any(form in data for form in forms)


@pytest.mark.parametrize("demo", ["rsa-verify", "rsa-sign"])
def test_with_no_arguments_a_throwaway_key_is_used(demo):
    done = run_cli("demo", demo, "--json")
    assert done.status == 0 and done.lines[0]["valid"] and done.lines[0]["cycles"] > 0
