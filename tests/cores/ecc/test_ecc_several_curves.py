# SPDX-License-Identifier: Apache-2.0
"""`--curves`: one datapath, with the curve named in each frame."""

import json
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from coprime import Ecc, InputError, simulate, verify
from coprime.bundle import hardware_of
from tests.support import run_cli

TLS = Ecc.from_preset("tls")


def test_the_list_is_a_set_and_one_curve_is_that_curves_own_build():
    assert Ecc(curves="X25519, ed25519,P-384,secp256r1,p256") == TLS
    assert Ecc(curves=["p384", "p256"]).curves == "p256,p384"
    assert hardware_of(Ecc(curves="p384")).sources == hardware_of(Ecc(curve="p384")).sources


def test_the_first_beat_names_the_curve_and_a_short_curve_has_short_frames():
    assert list(TLS.encode(TLS.accept({"k": 5, "curve": "P-256"}))) == [0x101, 5, *[0] * 7]
    assert list(TLS.encode(TLS.accept({"k": 5, "curve": "p384"}))) == [0x201, 5, *[0] * 11]
    alone, exchange = Ecc(curve="x25519"), {"command": "x25519", "k": 1, "u": 9}
    assert TLS.encode(TLS.accept({**exchange, "curve": "x25519"})) == alone.encode(alone.accept(exchange))


@pytest.mark.parametrize(
    ("operands", "cause"),
    [
        ({"k": 1}, "operand curve is missing"),
        ({"k": 1, "curve": "x25519"}, "operand curve must be p256 or p384"),
        ({"k": 2**256, "curve": "p256"}, r"operand k must be from 0 to 2\^256 - 1"),
        ({"command": "x25519", "k": 1, "u": 9, "curve": "p256"}, "operand curve must be x25519"),
    ],
)
def test_a_curve_is_never_guessed(operands, cause):
    with pytest.raises(InputError, match=cause):
        TLS.accept(operands)


def test_curve_names_the_usual_one_and_changes_no_hardware():
    spec = Ecc.from_preset("tls", curve="p384")
    assert [spec.accept({"k": 1, "curve": name})["curve"] for name in (None, "p256")] == ["p384", "p256"]
    assert spec.design() == TLS.design()


def test_no_curve_pays_for_a_longer_one():
    def cycles(spec, command, curve):
        return spec.command_for({"command": command, "curve": curve}).cycle_limit

    for command, curve in (("mul", "p256"), ("x25519", "x25519")):
        assert cycles(TLS, command, curve) == cycles(Ecc(curve=curve), command, curve)


def test_the_curves_take_turns_on_one_core():
    records = [{"curve": curve, "k": 3**150} for curve in ("p384", "p256")]
    records.insert(1, {"command": "ed25519-base", **TLS.command("ed25519-base").random_operands(Random(0))})
    results = simulate(TLS, records)
    for result, curve in zip(results[::2], (ec.SECP384R1(), ec.SECP256R1()), strict=True):
        public = ec.derive_private_key(3**150, curve).public_key().public_numbers()
        assert result.values == {"rx": public.x, "ry": public.y}
    assert [each.total_cycles for each in results] == [
        TLS.command_for(TLS.accept(r)).cycle_limit for r in records
    ]


def test_a_digest_is_cut_to_the_curve_of_its_own_record(tmp_path):
    digest, path = bytes(range(1, 65)), tmp_path / "in.json"
    records = [{"curve": name, "d": 2, "k": 3, "H": digest.hex()} for name in ("p256", "p384")]
    path.write_text(json.dumps(records))
    flags = ("--preset", "tls", "--command", "sign", "--json", "--input", path, "--field", "z=digest(H)")
    for line, curve in zip(run_cli("run", "ecc", *flags).lines, ("p256", "p384"), strict=True):
        alone = Ecc(curve=curve).command("sign")
        z = int.from_bytes(digest[: int(curve[1:]) // 8])
        assert int(line["s"], 0) == alone.reference({"d": 2, "k": 3, "z": z}).values["s"]


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"curves": "p256,p384,x25519,ed25519"}], ids=["tls"])
def test_verify_passes(options):
    assert verify(Ecc(**options), count=4).frames["corner cases"] > 200


@pytest.mark.slow
def test_curves_of_three_lengths_share_a_multiplier_of_several_passes():
    spec, rng = Ecc(curves="secp256k1,p384,p521,x25519", lanes=24), Random(0)
    commands = [each for name in ("sign", "verify", "x25519") for each in spec.command(name).on_each_curve]
    results = simulate(spec, [{"command": each.name, **each.random_operands(rng)} for each in commands])
    assert [each.total_cycles for each in results] == [each.cycle_limit for each in commands]
