# SPDX-License-Identifier: Apache-2.0
"""NIST's and BoringSSL's published vectors, on the RTL. The larger sizes are in the slow suite."""

import io
from random import Random

import pytest

from coprime import Rsa, Status, simulate
from coprime.inputs.keys import RsaKey
from coprime.inputs.records import read_records
from coprime.schemes.pkcs1 import scheme_of
from tests.support import vector_path


def sizes(*bits):
    return pytest.mark.parametrize(
        "bits", [pytest.param(each, marks=[pytest.mark.slow] * (each > 1024)) for each in bits]
    )


def build(bits):
    return Rsa(bits=2048 if bits == 1536 else bits)


def records(name, bits, *needed, results=()):
    found = read_records(vector_path(f"published/{name}"), needed, results=results)
    return [record for record in found if bits is None or record.section == f"mod = {bits}"]


def numbers(record, *names):
    return [int(record.get(name), 16) for name in names]


@pytest.mark.slow
@sizes(1024, 2048)
def test_nists_rsadp(bits):
    cases = records("RSADPComponent800_56B.txt", bits, "n", "e", "d", "c", results=["k"])
    jobs = [dict(zip("nex", numbers(case, "n", "d", "c"), strict=True), command="exp") for case in cases]
    assert len(cases) == 30
    for case, result in zip(cases, simulate(build(bits), jobs), strict=True):
        if case.get("Result") == "Pass":
            assert [result["r"]] == numbers(case, "k")
        else:
            assert result.status == Status.BAD_OPERAND


@sizes(1024, 1536, 2048, 3072, 4096)
def test_nists_keys_sign_by_the_crt(bits):
    keys = [numbers(case, *"nedpq") for case in records("RSA_KeyGenRSA_186-2.rsp", bits, *"nedpq")]
    assert len(keys) == 6
    rng, jobs, expected = Random(bits), [], []
    for n, e, d, p, q in keys:
        x = rng.randrange(n)
        parts = {"p": p, "q": q, "dp": d % (p - 1), "dq": d % (q - 1), "qinv": pow(q, -1, p)}
        jobs.append({"command": "private", "n": n, "e": e, "x": x, **parts})
        expected.append(pow(x, d, n))
    assert [result["r"] for result in simulate(build(bits), jobs)] == expected


@sizes(1024, 2048, 3072)
@pytest.mark.parametrize("name", ["RSA_SigVer15_186-3.rsp", "RSA_SigVerPSS_186-3.rsp"])
def test_nists_signatures_get_their_verdicts(name, bits):
    cases = records(name, bits, "n", "e", "S", "Msg")
    jobs = [dict(zip("nex", numbers(case, "n", "e", "S"), strict=True)) for case in cases]
    assert len(cases) == 90
    for case, job, result in zip(cases, jobs, simulate(build(bits), jobs), strict=True):
        message = io.BytesIO(int(case.get("Msg"), 16).to_bytes(128, "big"))
        block = result["r"].to_bytes(bits // 8, "big") if result.ok else None
        is_valid = block is not None and scheme_of(RsaKey(job["n"], job["e"]), block, message) is not None
        assert is_valid == (case.get("Result")[0] == "P"), case.where


@pytest.mark.parametrize(
    ("least", "most"),
    [(0, 512), *(pytest.param(bits, 2 * bits, marks=pytest.mark.slow) for bits in (512, 1024, 2048))],
)
def test_boringssls_odd_moduli(least, most):
    cases = [numbers(case, "M", "E", "A", "ModExp") for case in records("mod_exp_tests.txt", None, *"MEA")]
    cases = [
        (n, e, x, r) for n, e, x, r in cases if n % 2 and n > 1 and least < max(n, e).bit_length() <= most
    ]
    assert len(cases) >= 2
    # The file's bases may be negative or past n, which the core refuses.
    jobs = [{"n": n, "e": e, "x": x % n} for n, e, x, _ in cases]
    secret = [{**job, "command": "exp"} for job in jobs]
    step = 8 if most <= 1024 else 1
    results = simulate(build(max(most, 1024)), jobs + secret[::step])
    assert [result["r"] for result in results] == [r for *_, r in cases + cases[::step]]
