# SPDX-License-Identifier: Apache-2.0
"""Ed25519 on the core, against OpenSSL and the vectors of its authors."""

from hashlib import sha512
from itertools import product
from random import Random

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from coprime import Ecc, InputError, Simulator
from coprime.demos.curves.ed25519 import OnCore
from coprime.schemes import eddsa
from tests.support import vector_path


@pytest.fixture(scope="module")
def simulator():
    with Simulator(Ecc.from_preset("ed25519")) as running:
        yield running


@pytest.fixture(params=["plain", "core"])
def arithmetic(request):
    return eddsa.PLAIN if request.param == "plain" else OnCore(request.getfixturevalue("simulator"))


def openssl_accepts(key, message, signature):
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def test_keys_and_signatures_are_those_of_openssl(arithmetic):
    rng = Random(0)
    for seed, message in ((bytes(32), b""), (rng.randbytes(32), rng.randbytes(200))):
        theirs = Ed25519PrivateKey.from_private_bytes(seed)
        key, signature = eddsa.sign(seed, message, arithmetic)
        assert (key, signature) == (theirs.public_key().public_bytes_raw(), theirs.sign(message))
        assert eddsa.verify(key, message, signature, arithmetic)
        assert not eddsa.verify(key, message + b".", signature, arithmetic)
        past_the_order = (eddsa.number(signature[32:]) + eddsa.ORDER).to_bytes(32, "little")
        assert not eddsa.verify(key, message, signature[:32] + past_the_order, arithmetic)


def small_points():
    eight = eddsa.decode(bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"))
    points = [eddsa.multiply(i, eight) for i in range(9)]
    assert len(set(points)) == 8
    return points[:8]


@pytest.mark.parametrize("step", [13, pytest.param(1, marks=pytest.mark.slow)])
def test_points_of_small_order_in_the_key_and_in_r_get_openssls_verdict(arithmetic, step):
    """The equation with the factor 8 would accept all of these."""
    verdicts = []
    for (a, r), in_key, in_r in list(product(((0, 0), (5, 7)), small_points(), small_points()))[::step]:
        key = eddsa.encode(eddsa.add(eddsa.multiply(a, eddsa.BASE), in_key))
        commitment = eddsa.encode(eddsa.add(eddsa.multiply(r, eddsa.BASE), in_r))
        k = eddsa.number(sha512(commitment + key + b"small").digest())
        signature = commitment + ((r + k * a) % eddsa.ORDER).to_bytes(32, "little")
        verdicts.append(eddsa.verify(key, b"small", signature, arithmetic))
        assert verdicts[-1] == openssl_accepts(key, b"small", signature)
    assert set(verdicts) == {False, True}


def test_only_the_one_encoding_of_a_point_is_a_key_or_an_r(arithmetic):
    """Under the neutral point as a key, (neutral, 0) signs every message."""
    neutral, past_p, odd_zero = (y.to_bytes(32, "little") for y in (1, 1 + eddsa.P, 1 + 2**255))
    assert eddsa.verify(neutral, b"", neutral + bytes(32), arithmetic)
    for other in (past_p, odd_zero, (2).to_bytes(32, "little")):
        assert not eddsa.verify(other, b"", neutral + bytes(32), arithmetic)
        assert not eddsa.verify(neutral, b"", other + bytes(32), arithmetic)


@pytest.mark.parametrize("step", [43, pytest.param(1, marks=pytest.mark.slow)])
def test_the_authors_vectors_pass_both_ways(simulator, step):
    lines = vector_path("published/ed25519-sign.input").read_text().split()
    assert len(lines) > 100
    for line in lines[::step]:
        secret, key, message, signed = map(bytes.fromhex, line.split(":")[:4])
        assert eddsa.sign(secret[:32], message, OnCore(simulator)) == (key, signed[:64])
        assert eddsa.verify(key, message, signed[:64], OnCore(simulator))


def test_a_string_of_the_wrong_length_is_refused():
    with pytest.raises(InputError, match=r"^operand k has 32 bytes, but must have 64$"):
        Ecc(curve="ed25519").accept({"k": bytes(32)})
