# SPDX-License-Identifier: Apache-2.0
"""What every RNS architecture must do, at its ports."""

import json
from math import gcd
from random import Random

import gmpy2
import pytest
from hypothesis import given, settings, strategies as st

from coprime import InputError, Rns, Simulator, simulate
from tests.support import run_cli, vectors

pytestmark = pytest.mark.parametrize("arch", [each.arch_name() for each in Rns.architectures()])


def published(name, modulus, bits, tag=""):
    """The records whose modulus has this size, as integers."""
    records = [each for each in vectors(name) if each["source"].startswith(tag)]
    numbers = [{key: int(value, 16) for key, value in each.items() if key != "source"} for each in records]
    chosen = [{"n": each[modulus], **each} for each in numbers if each[modulus].bit_length() == bits]
    assert chosen
    return chosen


def answers(spec, records):
    return [result["r"] for result in simulate(spec, records)]


@pytest.mark.slow
def test_every_product_for_small_moduli(arch):
    records = [{"n": n, "a": a, "b": b} for n in (*range(2, 17), 63) for a in range(n) for b in range(n)]
    records += [{"n": n, "a": n - 1, "b": n // 2} for n in range(2, 256)]
    assert answers(Rns(arch=arch, bits=8, op="mul"), records) == [r["a"] * r["b"] % r["n"] for r in records]


@pytest.mark.sample("variable-lean", "constant-ring")
@pytest.mark.parametrize("timing", ["constant", "variable"])
def test_every_exponent_of_8_bits(arch, timing):
    records = [{"n": n, "x": x, "e": e} for e in range(256) for n, x in ((251, 6), (254, e % 254))]
    results = simulate(Rns(arch=arch, bits=8, op="exp", timing=timing), records)
    assert [result["r"] for result in results] == [gmpy2.powmod(r["x"], r["e"], r["n"]) for r in records]
    cycles = {record["e"]: result.cycles for record, result in zip(records, results, strict=True)}
    if timing == "constant":
        assert len({result.cycles for result in results}) == 1
    else:
        assert cycles[3] < cycles[128] < cycles[129] < cycles[255]


def test_montmul_divides_by_the_a_in_the_manifest(arch, tmp_path):
    options = ("rns", "--arch", arch, "--bits", 256, "--op", "montmul")
    assert run_cli("generate", *options, "-o", tmp_path / "core").status == 0
    factor = int(find(json.loads((tmp_path / "core" / "manifest.json").read_text()), "A"), 16)
    n, a, b = 2**255 - 19, 2**255 - 20, 3**150
    [line] = run_cli("run", *options, "--json", hex(n), hex(a), hex(b)).lines
    assert int(line["r"], 16) == gmpy2.divm(a * b, factor, n)


def find(manifest, key):
    return next(
        table[key] for table in (manifest, *manifest.values()) if isinstance(table, dict) and key in table
    )


def test_one_build_serves_any_modulus(arch):
    spec = Rns(arch=arch, bits=256, op="montmul")
    factor = spec.bases.a.product
    with Simulator(spec) as core:

        @settings(max_examples=60)
        @given(st.data(), st.integers(2, 2**256 - 1).filter(lambda n: gcd(n, factor) == 1))
        def multiplies(data, n):
            a, b = (data.draw(st.integers(0, n - 1)) for _ in range(2))
            assert core.run(n=n, a=a, b=b)["r"] == gmpy2.divm(a * b, factor, n)

        multiplies()
        in_b = spec.bases.b.moduli[0] * spec.bases.b.moduli[-1]
        assert core.run(n=in_b, a=in_b - 1, b=in_b - 2)["r"] == gmpy2.divm(2, factor, in_b)


def test_a_modulus_with_a_factor_in_base_a_is_refused_by_name(arch):
    modulus = Rns(arch=arch, bits=256).bases.a.moduli[3]
    done = run_cli("run", "rns", "--arch", arch, "--bits", 256, modulus * (2**127 - 1), 2, 3)
    assert done.status == 2 and f"shares a factor with {modulus}" in done.err and done.err.count("\n") == 1


@pytest.mark.parametrize(
    ("operands", "cause"),
    [
        ({"n": 1, "x": 0, "e": 1}, "n must be at least 2"),
        ({"n": 2**64 + 12345, "x": 12345, "e": 1}, "n has more than 64 bits"),
        ({"n": 12345, "x": 12345, "e": 1}, "x must be below n"),
        ({"n": 12345, "x": 2, "e": 2**64 + 12345}, "e has more than 64 bits"),
        ({"n": 12345, "x": 2, "e": -12345}, "e is negative"),
    ],
)
def test_bad_operands_are_refused_and_not_shown(arch, operands, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Rns(arch=arch, bits=64, op="exp").accept(operands)
    assert not any(
        str(v) in str(refusal.value) or hex(v) in str(refusal.value) for v in operands.values() if v > 99
    )


@pytest.mark.sample("ring")
def test_published_products(arch):
    records = published("modmul.json", "m", 256)
    assert answers(Rns(arch=arch, bits=256, op="mul"), records) == [each["r"] for each in records]


@pytest.mark.sample("2048-lean")
@pytest.mark.parametrize(
    "bits", [1024, 2048, *(pytest.param(bits, marks=pytest.mark.slow) for bits in (3072, 4096))]
)
def test_published_verifications(arch, bits):
    records = published("modexp.json", "n", bits, "rsa-public")
    spec = Rns(arch=arch, bits=bits, op="exp", timing="variable")
    assert answers(spec, records) == [each["r"] for each in records]


@pytest.mark.slow
@pytest.mark.parametrize("bits", [1024, 2048])
def test_published_signatures_take_one_time(arch, bits):
    records = published("modexp.json", "n", bits, "rsa-private")
    results = simulate(Rns(arch=arch, bits=bits, op="exp", timing="constant"), records)
    assert [result["r"] for result in results] == [each["r"] for each in records]
    assert len({result.cycles for result in results}) == 1


@pytest.mark.slow
def test_extreme_exponents_at_1024_bits(arch):
    spec = Rns(arch=arch, bits=1024, op="exp")
    n = spec.bases.usable_modulus(2**1024 - 1)
    x = Random(1).randrange(n)
    results = simulate(spec, [{"n": n, "x": x, "e": e} for e in (0, 1, 2**1024 - 1)])
    assert [result["r"] for result in results] == [1, x, gmpy2.powmod(x, 2**1024 - 1, n)]
    assert len({result.cycles for result in results}) == 1
