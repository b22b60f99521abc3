# SPDX-License-Identifier: Apache-2.0
"""Keys and signatures, as OpenSSL and OpenSSH write them and as people then save them."""

import base64
import json
from random import Random

import pytest
from cryptography.hazmat.primitives import serialization

from coprime import InputError
from coprime.inputs.keys import KeyFile, read_public_key, read_rsa_key
from coprime.inputs.signatures import read_signature
from coprime.schemes.rsa_key import PssLimits, RsaKey
from tests.support import tool

SUBJECT = ("-subj", "/CN=test")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    tool(folder, "openssl", "genrsa", "-out", "key.pem", "1024")
    tool(folder, "openssl", "pkey", "-in", "key.pem", "-pubout", "-out", "public.pem")
    tool(folder, "openssl", "req", "-x509", *SUBJECT, "-key", "key.pem", "-out", "certificate.pem")
    return folder


@pytest.fixture(scope="module")
def key(folder):
    return read_rsa_key(folder / "key.pem", private=True)


def made(folder, *command):
    tool(folder, "openssl", *command, "-out", "made")
    return folder / "made"


def saved(folder, data):
    (folder / "saved").write_bytes(data)
    return folder / "saved"


def test_the_numbers_are_openssls_and_none_is_shown(folder, key):
    printed = tool(folder, "openssl", "rsa", "-in", "key.pem", "-noout", "-modulus")
    assert key.n == int(printed.partition("=")[2], 16) == key.crt["p"] * key.crt["q"]
    assert pow(2, key.e * key.d, key.n) == 2
    assert not any(str(secret) in repr(key) for secret in (key.d, *key.crt.values()))


@pytest.mark.parametrize("form", ["PEM", "DER"])
@pytest.mark.parametrize(
    ("is_private", "command"),
    [
        (True, ("pkcs8", "-topk8", "-nocrypt", "-in", "key.pem")),
        (True, ("rsa", "-traditional", "-in", "key.pem")),
        (False, ("rsa", "-pubout", "-in", "key.pem")),
        (False, ("rsa", "-RSAPublicKey_out", "-in", "key.pem")),
        (False, ("req", "-x509", *SUBJECT, "-key", "key.pem")),
        (False, ("req", "-new", *SUBJECT, "-key", "key.pem")),
        (False, ("crl2pkcs7", "-nocrl", "-certfile", "certificate.pem")),
    ],
)
def test_every_container(folder, key, form, is_private, command):
    path = made(folder, *command, "-outform", form)
    assert read_rsa_key(path) == read_public_key(path) == key.public
    if is_private:
        assert read_rsa_key(path, private=True) == key
    else:
        with pytest.raises(InputError, match="needs the private one"):
            read_rsa_key(path, private=True)


def test_pem_as_editors_and_mail_leave_it(folder, key):
    text = (folder / "key.pem").read_text()
    for data in (
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", " ").encode(),
        ("Clé de test\n\n" + text.replace("\n", "\n    ")).encode("latin-1"),
        (folder / "public.pem").read_bytes() + text.encode(),
        "\n".join(text.splitlines()[1:-1]).encode(),
        json.dumps({"private_key": text}).encode(),
    ):
        assert read_rsa_key(saved(folder, data), private=True) == key


def test_der_as_hex_or_with_more_after_it(folder, key):
    der = made(folder, "pkey", "-in", "key.pem", "-pubout", "-outform", "DER").read_bytes()
    for data in (der + b"\r\n", der.hex().encode() + b"\n", der.hex(":").upper().encode()):
        assert read_rsa_key(saved(folder, data)) == key.public
    trusted = made(folder, "x509", "-in", "certificate.pem", "-addtrust", "codeSigning")
    assert read_rsa_key(trusted) == key.public


def test_a_choice_among_keys_is_not_silent(folder, key, capsys):
    other = made(folder, "req", "-x509", *SUBJECT, "-newkey", "rsa:1024", "-nodes", "-keyout", "other.pem")
    ours = (folder / "certificate.pem").read_bytes()
    chain = ours + other.read_bytes()
    assert read_rsa_key(saved(folder, ours + (folder / "key.pem").read_bytes())) == key.public
    assert capsys.readouterr().err == ""
    assert read_rsa_key(saved(folder, chain)) == key.public
    read_public_key(made(folder, "crl2pkcs7", "-nocrl", "-certfile", "saved"))
    assert capsys.readouterr().err.count("several different keys") == 2


def test_pkcs12_is_read_or_named(folder, key):
    export = ("pkcs12", "-export", "-inkey", "key.pem", "-in", "certificate.pem", "-passout")
    assert read_rsa_key(made(folder, *export, "pass:"), private=True) == key
    with pytest.raises(InputError, match="PKCS #12 with a password"):
        read_rsa_key(made(folder, *export, "pass:test"))


def test_openssh_keys(folder, key):
    loaded = serialization.load_pem_private_key((folder / "key.pem").read_bytes(), None)
    private = loaded.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, serialization.NoEncryption()
    )
    assert read_rsa_key(saved(folder, private.replace(b"\n", b"\r\n")), private=True) == key
    line = loaded.public_key().public_bytes(
        serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
    )
    body = base64.encodebytes(base64.b64decode(line.split()[1]))
    rfc4716 = (
        b'---- BEGIN SSH2 PUBLIC KEY ----\nComment: "on two \\\nlines"\n%s---- END SSH2 PUBLIC KEY ----\n'
    )
    for data in (line + b" me@example\n", b"no-pty " + line, rfc4716 % body):
        assert read_rsa_key(saved(folder, data)) == key.public


@pytest.mark.parametrize("form", [(), ("-traditional",)])
def test_a_key_of_three_primes_has_no_crt(folder, form):
    tool(folder, "openssl", "genrsa", *form, "-primes", "3", "-out", "three.pem", "1024")
    key = read_rsa_key(folder / "three.pem", private=True)
    assert key.crt == {} and pow(2, key.e * key.d, key.n) == 2


def test_a_key_for_pss_keeps_its_limits(folder):
    make = ("genpkey", "-algorithm", "RSA-PSS", "-pkeyopt", "rsa_keygen_bits:1024")
    assert read_rsa_key(made(folder, *make), private=True).pss == PssLimits()
    limits = ("md:sha384", "mgf1_md:sha256", "saltlen:24")
    made(folder, *make, *(word for each in limits for word in ("-pkeyopt", f"rsa_pss_keygen_{each}"))).rename(
        folder / "pss.pem"
    )
    for command in (("pkey", "-in"), ("pkey", "-pubout", "-in"), ("req", "-x509", *SUBJECT, "-key")):
        assert read_rsa_key(made(folder, *command, "pss.pem")).pss == PssLimits("sha384", "sha256", 24)


def test_a_curve_key_after_its_parameters(folder):
    path = made(folder, "ecparam", "-name", "prime256v1", "-genkey")
    private = KeyFile(path).curve_key((), private=True)
    assert KeyFile(path).curve_key(()) == read_public_key(path) == private.public_key()
    assert private.curve.name == "secp256r1"
    with pytest.raises(InputError, match="another kind; give an RSA key"):
        read_rsa_key(path)


def test_what_cannot_be_read_is_named(folder):
    lock = ("-in", "key.pem", "-aes128", "-passout", "pass:test")
    for command in (("pkey", *lock), ("rsa", "-traditional", *lock)):
        with pytest.raises(InputError, match="is encrypted"):
            read_rsa_key(made(folder, *command))
    for data, cause in (
        (b'{"kty": "RSA"}', "JSON Web Key"),
        (b"PuTTY-User-Key-File-3:", "PuTTY"),
        (b"hello", "not a key"),
        (b"\n", "is empty"),
    ):
        with pytest.raises(InputError, match=cause):
            read_rsa_key(saved(folder, data))


def test_damaged_keys_are_read_or_refused_cleanly(folder):
    rng, refusals = Random(0), 0
    originals = [
        made(folder, command, "-in", name, "-outform", "DER").read_bytes()
        for command, name in (("pkey", "key.pem"), ("x509", "certificate.pem"))
    ]
    for original in (*originals, (folder / "key.pem").read_bytes()):
        for _ in range(200):
            place = rng.randrange(len(original))
            damaged = original[:place] + rng.randbytes(1) + original[place + rng.randrange(3) :]
            try:
                assert isinstance(read_rsa_key(saved(folder, damaged)), RsaKey)
            except InputError as error:
                refusals += 1
                assert len(str(error)) < len(str(folder)) + 90
    assert refusals > 200


def test_a_signature_in_a_form_that_is_not_read_is_named(folder):
    def refusal(path):
        with pytest.raises(InputError) as caught:
            read_signature(path, lambda each: len(each) == 128, 128)
        return str(caught.value)

    sign = ("cms", "-sign", "-in", "public.pem", "-signer", "certificate.pem", "-inkey", "key.pem")
    for form in ("DER", "PEM", "SMIME"):
        assert "CMS (PKCS #7), which is not supported" in refusal(made(folder, *sign, "-outform", form))
    ssh = base64.b64encode(b"SSHSIG" + bytes(200))
    for data, cause in (
        (b"-----BEGIN SSH SIGNATURE-----\n%s\n-----END SSH SIGNATURE-----\n" % ssh, "OpenSSH"),
        (b"-----BEGIN PGP SIGNATURE-----\n\niQEz\n=abcd\n-----END PGP SIGNATURE-----\n", "OpenPGP"),
        (b"\x89\x01\x33\x04\x00\x01\x08" + bytes(303), "OpenPGP"),
        (json.dumps({"signature": "ab" * 128}).encode(), "neither hex nor Base64"),
        ((folder / "public.pem").read_bytes(), "not a signature"),
    ):
        assert cause in refusal(saved(folder, data))
