# SPDX-License-Identifier: Apache-2.0
"""`run ecc`: verdicts in the exit status, whole digests, and X25519's strings."""

import hashlib
import json

import pytest
from cryptography.hazmat.primitives.asymmetric import x25519

from coprime import Ecc, InputError
from coprime.inputs.operations import OperationReader
from tests.commands import as_flags
from tests.support import run_cli

SMALL = Ecc.examples[0]
X25519 = ("run", "ecc", "--preset", "x25519", "--json")
OURS = x25519.X25519PrivateKey.from_private_bytes(bytes(range(100, 132)))
PEER = x25519.X25519PrivateKey.from_private_bytes(bytes(range(32))).public_key()
K, U, SECRET = OURS.private_bytes_raw().hex(), PEER.public_bytes_raw().hex(), OURS.exchange(PEER).hex()
NINE = "09" + "00" * 31


@pytest.fixture
def saved(tmp_path):
    def save(*records):
        (tmp_path / "in").write_text(json.dumps(records))
        return "--input", tmp_path / "in"

    return save


@pytest.mark.parametrize("command", ["verify", "verify-wide", "check"])
def test_a_failed_check_gives_exit_1_unless_the_record_expects_it(saved, command):
    base = {"x": SMALL["gx"], "y": SMALL["gy"]}
    # With d = k = 1, r is the base point's x and s = z + r.
    good = base if command == "check" else {**base, "z": 3, "r": base["x"], "s": 3 + base["x"]}
    bad = {**good, "y" if command == "check" else "s": 1}
    words = ("run", "ecc", *as_flags(SMALL), "--command", command)
    assert run_cli(*words, *good.values()).status == 0
    done = run_cli(*words, *bad.values())
    assert done.status == 1 and "valid = 0" in done.out and "valid is 0" in done.err
    assert run_cli(*words, *saved(bad, good)).status == 1
    assert run_cli(*words, *saved(bad | {"valid": "F"}, good)).status == 0
    assert run_cli(*words, *saved(good | {"valid": False})).status == 1


def test_a_secret_of_zero_gives_exit_1_unless_the_record_expects_it(saved):
    done = run_cli(*X25519, 12345, 1)
    assert (done.status, done.lines[0]["r"]) == (1, "0x0") and "small order" in done.err
    assert run_cli(*X25519, *saved({"k": 12345, "u": 1, "r": 0})).status == 0


@pytest.mark.flags("run --bytes")
def test_with_bytes_operands_and_results_are_the_rfcs_strings(saved, tmp_path):
    (tmp_path / "key").write_bytes(OURS.private_bytes_raw())
    assert run_cli(*X25519, "--bytes", f"@{tmp_path / 'key'}", U.upper()).lines[0]["r"] == SECRET
    public = OURS.public_key().public_bytes_raw().hex()
    done = run_cli(*X25519, "--bytes", *saved({"k": K, "u": U, "r": SECRET}, {"k": K, "u": NINE}))
    assert (done.status, [line["r"] for line in done.lines]) == (0, [SECRET, public])
    for u, cause in ((f"0x{U}", "as an integer"), ("09", "has 1 bytes"), (9, "as an integer")):
        done = run_cli(*X25519, "--bytes", *saved({"k": K, "u": u}))
        assert done.status == 2 and cause in done.err
    assert "leave out --bytes" in run_cli("run", "ecc", "--bytes", K).err


@pytest.mark.parametrize("flags", [(), ("--hex",), ("--hex", "--skip-refused")])
@pytest.mark.parametrize("field", [{"k": K}, {"u": NINE}, {"u": bytes.fromhex(U).hex(":")}, {"r": SECRET}])
def test_hex_without_0x_is_refused_with_both_readings(saved, flags, field):
    done = run_cli(*X25519, *flags, *saved({"k": "0x1234", "u": "9"} | field))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert all(word in done.err for word in ("big-endian", "little-endian", "0x", "--bytes"))


@pytest.mark.parametrize(("curve", "bits"), [("p256", 256), ("p384", 384), ("p521", 521)])
@pytest.mark.parametrize(
    "digest", [hashlib.sha1(b"").digest(), bytes(2) + hashlib.shake_128(b"").digest(70)], ids=len
)
def test_a_whole_digest_is_cut_to_its_first_bits(saved, curve, bits, digest):
    _, path = saved({"d": 1, "k": 2, "Digest": digest.hex()})
    [operation] = OperationReader(Ecc(curve=curve), "sign", True, ["z=digest(Digest)"]).from_file(
        path, False, None
    )
    assert operation.operands["z"] == int("".join(f"{byte:08b}" for byte in digest)[:bits], 2)
    if len(digest) > 20:
        with pytest.raises(InputError, match=r"z=digest\(NAME\)"):
            list(OperationReader(Ecc(curve=curve), "sign", True, ["z=Digest"]).from_file(path, False, None))
