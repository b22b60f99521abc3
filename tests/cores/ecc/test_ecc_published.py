# SPDX-License-Identifier: Apache-2.0
"""NIST's known answers for ECDSA and ECDH, unedited, and those of RFC 7748."""

import hashlib

import pytest

from coprime import Ecc, Simulator, simulate
from coprime.inputs.records import read_records
from tests.support import vector_path

NIST = ["P-256", pytest.param("P-384", marks=pytest.mark.slow), pytest.param("P-521", marks=pytest.mark.slow)]


def section(name, curve, needed):
    records = read_records(vector_path(f"published/{name}"), needed)
    return [record for record in records if record.section.split(",")[0] == curve]


def numbers(record, **names):
    return {ours: int(record.get(theirs), 16) for ours, theirs in names.items()}


@pytest.mark.parametrize("curve", NIST)
def test_sigver_passes_with_the_signatures_that_must_fail(curve):
    spec, cases = Ecc(curve=curve), []
    records = section("ECDSA_SigVer.rsp", curve, ["Msg", "Qx", "Qy", "R", "S", "Result"])
    for record in records:
        name = record.section.split(",")[1].replace("-", "")
        digest = hashlib.new(name, bytes.fromhex(record.get("Msg"))).digest()
        z = int.from_bytes(digest) >> max(0, 8 * len(digest) - int(curve[2:]))
        cases.append({"command": "verify", "z": z, **numbers(record, x="Qx", y="Qy", r="R", s="S")})
    verdicts = "".join("FP"[result["valid"]] for result in simulate(spec, cases))
    assert verdicts == "".join(record.get("Result")[0] for record in records)
    assert (verdicts.count("P"), verdicts.count("F")) == (15, 60)


@pytest.mark.parametrize("curve", NIST)
def test_the_cdh_primitive_gives_every_public_key_and_shared_secret(curve):
    fields = ["QCAVSx", "QCAVSy", "dIUT", "QIUTx", "QIUTy", "ZIUT"]
    records = section("KAS_ECC_CDH_PrimitiveTest.txt", curve, fields)
    assert len(records) == 25
    with Simulator(Ecc(curve=curve)) as core:
        for record in records:
            assert core.run(**numbers(record, k="dIUT")).values == numbers(record, rx="QIUTx", ry="QIUTy")
            shared = core.run(command="mul", **numbers(record, k="dIUT", x="QCAVSx", y="QCAVSy"))
            assert shared["rx"] == int(record.get("ZIUT"), 16)


@pytest.mark.parametrize("curve", NIST)
def test_check_agrees_with_every_public_key_validation(curve):
    records = section("ECDSA_PKV.rsp", curve, ["Qx", "Qy", "Result"])
    cases = [{"command": "check", **numbers(record, x="Qx", y="Qy")} for record in records]
    verdicts = "".join("FP"[result["valid"]] for result in simulate(Ecc(curve=curve), cases))
    assert verdicts == "".join(record.get("Result")[0] for record in records)
    assert (verdicts.count("P"), verdicts.count("F")) == (4, 8)


def decoded(text):
    return int.from_bytes(bytes.fromhex(text), "little")


NINE = "09" + "00" * 31
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
ALICE_PUBLIC = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"
BOB = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb"
BOB_PUBLIC = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
SHARED = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"
# Sections 5.2 and 6.1, as k, u and the result.
RFC_7748 = [
    (
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    ),
    (
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ),
    (NINE, NINE, "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"),
    (ALICE, NINE, ALICE_PUBLIC),
    (BOB, NINE, BOB_PUBLIC),
    (ALICE, BOB_PUBLIC, SHARED),
    (BOB, ALICE_PUBLIC, SHARED),
]


def test_x25519_gives_the_values_of_rfc_7748_and_zero_for_small_orders_in_constant_time():
    spec = Ecc(curve="x25519")
    cases = [{"k": decoded(k), "u": decoded(u)} for k, u, _ in RFC_7748]
    results = simulate(spec, [*cases, *spec.command().corner_cases()])
    assert [result["r"] for result in results[: len(cases)]] == [decoded(r) for *_, r in RFC_7748]
    assert sum(result["r"] == 0 for result in results) == 5
    assert {result.total_cycles for result in results} == {spec.cycle_limit}


@pytest.mark.slow
def test_x25519_iterated_a_thousand_times():
    k = u = 9
    with Simulator(Ecc(curve="x25519")) as core:
        for _ in range(1000):
            k, u = core.run(k=k, u=u)["r"], k
    assert k == decoded("684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51")
