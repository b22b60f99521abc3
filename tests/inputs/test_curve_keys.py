# SPDX-License-Identifier: Apache-2.0
"""Bare keys, JSON Web Keys and curves that are spelled out."""

import base64
import json

import pytest
from asn1crypto.keys import PublicKeyInfo
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa, x25519

from coprime import InputError
from coprime.inputs.bare_keys import CURVES
from coprime.inputs.keys import KeyFile, read_public_key, read_rsa_key
from coprime.schemes.rsa_key import RsaKey
from tests.support import tool

SECRET = 0x1234_5678_9ABC_DEF0_0FED_CBA9_8765_4321_F00D_FACE


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "key").write_bytes(
            data if isinstance(data, bytes) else json.dumps(data, indent=1).encode()
        )
        return tmp_path / "key"

    return save


def point(key, form="UncompressedPoint"):
    return key.public_bytes(serialization.Encoding.X962, getattr(serialization.PublicFormat, form))


def url(value, size=0):
    data = value if isinstance(value, bytes) else value.to_bytes(size or (value.bit_length() + 7) // 8)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@pytest.mark.parametrize("name", CURVES)
def test_a_point_tells_its_curve_unless_it_is_compressed(saved, name):
    key = ec.derive_private_key(SECRET, CURVES[name]).public_key()
    for data in (point(key), point(key)[1:]):
        for spelled in (data, data.hex().encode(), base64.b64encode(data), list(data)):
            assert KeyFile(saved(spelled)).curve_key(CURVES) == read_public_key(saved(spelled)) == key
    assert KeyFile(saved(point(key, "CompressedPoint"))).curve_key([name]) == key


def test_a_bare_key_that_suits_several_curves_is_refused(saved):
    with pytest.raises(InputError, match="suits p256 and secp256k1 and brainpoolp256r1; give --curve"):
        KeyFile(saved(SECRET.to_bytes(32))).curve_key(CURVES, private=True)
    key = KeyFile(saved(SECRET.to_bytes(48))).curve_key(CURVES, private=True)
    assert (key.curve.name, key.private_numbers().private_value) == ("secp384r1", SECRET)
    with pytest.raises(InputError, match="no private key on p256"):
        KeyFile(saved(b"\xff" * 32)).curve_key(["p256"], private=True)
    with pytest.raises(InputError, match="several bare keys"):
        KeyFile(saved({"private": [1] * 32, "public": [2] * 32})).curve_key(["x25519"])


@pytest.mark.parametrize(("name", "crv"), [("p256", "P-256"), ("p521", "P-521"), ("secp256k1", "secp256k1")])
def test_a_json_web_key_on_a_curve(saved, name, crv):
    key, size = ec.derive_private_key(SECRET, CURVES[name]), (CURVES[name].key_size + 7) // 8
    numbers = key.public_key().public_numbers()
    public = {"kty": "EC", "crv": crv, "x": url(numbers.x, size), "y": url(numbers.y, size), "kid": "1"}
    for document in (public, {"keys": [{"kty": "oct", "k": "AAAA"}, public]}):
        assert read_public_key(saved(document)) == key.public_key()
    fenced = f"```json\n// Ours\n{json.dumps(public)}\n```\n".encode("utf-16")
    assert read_public_key(saved(fenced)) == key.public_key()
    private = KeyFile(saved({**public, "d": url(SECRET, size)})).curve_key((), private=True)
    assert private.private_numbers().private_value == SECRET
    for change in ({"y": public["x"]}, {"crv": "P-224"}, {"x": 5}, {"d": url(SECRET + 1, size)}):
        with pytest.raises(InputError, match="JSON Web Key that is damaged"):
            read_public_key(saved(public | change))


def test_a_json_web_key_for_x25519_or_rsa(saved):
    key = x25519.X25519PrivateKey.from_private_bytes(bytes(range(32)))
    document = {"kty": "OKP", "crv": "X25519", "x": url(key.public_key().public_bytes_raw())}
    assert read_public_key(saved(document)) == key.public_key()
    private = KeyFile(saved({**document, "d": url(bytes(range(32)))})).curve_key((), private=True)
    assert private.public_key() == key.public_key()
    own = RsaKey.of(rsa.generate_private_key(65537, 1024))
    numbers = {"n": own.n, "e": own.e, "d": own.d, **own.crt}
    document = {"kty": "RSA"} | {name.replace("qinv", "qi"): url(value) for name, value in numbers.items()}
    assert read_rsa_key(saved(document), private=True) == own
    with pytest.raises(InputError, match="past the limit of 8,192 bits"):
        read_rsa_key(saved({**document, "n": url(2**90000 + 1)}))


@pytest.mark.parametrize("name", ["prime256v1", "secp521r1", "secp256k1", "brainpoolP256r1"])
def test_a_curve_that_is_spelled_out(tmp_path, name):
    tool(tmp_path, "openssl", "ecparam", "-name", name, "-genkey", "-noout", "-out", "named")
    expected = read_public_key(tmp_path / "named")
    tool(tmp_path, "openssl", "ec", "-in", "named", "-param_enc", "explicit", "-out", "explicit")
    for command in (
        ("ec", "-in"),
        ("pkcs8", "-topk8", "-nocrypt", "-in"),
        ("ec", "-pubout", "-conv_form", "compressed", "-in"),
        ("req", "-x509", "-subj", "/CN=test", "-key"),
    ):
        tool(tmp_path, "openssl", *command, "explicit", "-out", "made")
        assert read_public_key(tmp_path / "made") == expected


@pytest.mark.parametrize("changed", ["base", "a", "b", "p", "order", "cofactor"])
def test_a_curve_with_one_number_changed_is_not_the_named_one(tmp_path, saved, changed):
    tool(tmp_path, "openssl", "ecparam", "-name", "secp256k1", "-genkey", "-noout", "-out", "named")
    explicit = ("-pubout", "-param_enc", "explicit", "-outform", "DER")
    tool(tmp_path, "openssl", "ec", "-in", "named", *explicit, "-out", "explicit")
    key = PublicKeyInfo.load((tmp_path / "explicit").read_bytes())
    numbers = key["algorithm"]["parameters"].chosen
    if changed in "ab":
        numbers["curve"][changed] = bytes(31) + b"\x05"
    elif changed == "p":
        numbers["field_id"]["parameters"] = 2**255 - 19
    else:
        numbers[changed] = key["public_key"].native if changed == "base" else numbers[changed].native + 2
    with pytest.raises(InputError, match="not supported"):
        read_public_key(saved(key.dump(force=True)))
