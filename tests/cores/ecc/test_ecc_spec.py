# SPDX-License-Identifier: Apache-2.0
"""The options, the checks of a custom curve, the reference and the bounds, with no simulation."""

import json
import pickle
import re
from collections import Counter
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from hypothesis import given, settings, strategies as st

from coprime import Ecc, InputError, generate
from coprime.cores.ecc import isa
from coprime.cores.ecc.curves import CURVES, NAMED, Curve
from coprime.cores.ecc.domain import Domain
from coprime.cores.ecc.plan import NO_FOLD, OPERAND_WEIGHT, REDUCIBLE_WEIGHT, Plan
from tests.packages import assert_same_enum, assert_same_format
from tests.support import rtl_text, run_cli

TINY = {"p": 37, "a": -3, "b": 16, "order": 29, "gx": 22, "gy": 33}
LIBRARY = {
    "p256": ec.SECP256R1(),
    "p384": ec.SECP384R1(),
    "p521": ec.SECP521R1(),
    "secp256k1": ec.SECP256K1(),
    "brainpoolp256r1": ec.BrainpoolP256R1(),
}


def test_the_package_and_the_assembler_agree():
    for word, name in ((isa.INSTRUCTION, "instruction_t"), (isa.JOB, "job_t"), (isa.RING, "ring_t")):
        assert_same_format(word, "cp_ecc_pkg", name)
    assert_same_enum(isa.Op, "cp_ecc_pkg", "op_e", "OP_")
    assert_same_enum(isa.Flow, "cp_ecc_pkg", "flow_e", "FLOW_")
    sizes = ("REGISTER_BITS", "CONSTANT_BITS", "INDEX_BITS", "TURN_BITS", "CALL_DEPTH")
    wanted = {name: getattr(isa, name) for name in sizes} | {
        "JOB_BITS": isa.JOB.bits,
        "RING_BITS": isa.RING.bits,
    }
    found = re.findall(r"localparam int (\w+) = (\d+);", rtl_text("cp_ecc_pkg"))
    assert {name: int(value) for name, value in found} == wanted


@pytest.mark.parametrize("name", LIBRARY)
def test_a_named_curve_passes_the_checks_and_is_the_one_that_openssl_knows(name):
    NAMED[name].check()
    k = NAMED[name].order // 3
    public = ec.derive_private_key(k, LIBRARY[name]).public_key().public_numbers()
    assert Ecc.from_preset(name).command().reference({"k": k}).values == {"rx": public.x, "ry": public.y}
    assert NAMED[name].point_at(public.x)[1] in (public.y, NAMED[name].p - public.y)


def test_the_x25519_reference_agrees_with_openssl_on_the_curve_and_its_twist():
    spec, rng = Ecc(curve="x25519"), Random(1)
    for case in [*spec.command().corner_cases(), *(spec.command().random_operands(rng) for _ in range(6))]:
        secret = x25519.X25519PrivateKey.from_private_bytes(case["k"].to_bytes(32, "little"))
        try:
            shared = secret.exchange(
                x25519.X25519PublicKey.from_public_bytes(case["u"].to_bytes(32, "little"))
            )
        except ValueError:  # OpenSSL refuses a zero result.
            shared = b""
        assert spec.command_for(case).reference(case).values == {"r": int.from_bytes(shared, "little")}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({**TINY, "p": 39}, "--p must be prime"),
        ({**TINY, "p": 7}, "--p must be at least 11"),
        ({**TINY, "p": 2**4423 - 1}, "at most 640 bits"),
        ({**TINY, "a": 37}, "--a must lie between"),
        ({**TINY, "b": 2}, "singular"),
        ({**TINY, "gy": 32}, "a point on the curve"),
        ({**TINY, "gx": 22 + 37}, "must be below p"),
        ({**TINY, "order": 31}, "not the order of the base point"),
        ({**TINY, "order": 0}, "not the order of the base point"),
        ({**TINY, "order": 29 * 2**9000}, "not the order of the base point"),
        ({"p": 23, "a": 1, "b": 1, "order": 28, "gx": 3, "gy": 10}, "--order must be prime"),
        ({"p": 23, "a": 1, "b": 1, "order": 7, "gx": 17, "gy": 3}, "cofactor"),
        ({"p": 97, "a": 2, "b": 3, "order": 5, "gx": 3, "gy": 6}, "cofactor"),
        ({"p": 37, "a": 1}, "also needs --b --order --gx --gy"),
        ({"curve": "custom"}, "also needs --p"),
        ({**TINY, "curve": "p256"}, "cannot go with --curve p256"),
        ({"curve": "p224"}, "--curve must be"),
        ({"curves": "p256,p224"}, "--curves: 'p224' is not a named curve"),
        ({"curves": "p256,custom"}, "is not a named curve"),
        ({"curves": "p256,,p384"}, "is not a named curve"),
        ({"curves": []}, "is not a named curve"),
        ({"curves": "p256,x25519", "curve": "p384"}, "not among --curves p256,x25519"),
        ({**TINY, "curves": "p256,p384"}, "cannot go with --curves"),
        ({"lanes": 1}, "--lanes must be at least 2"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        Ecc(**options)


@pytest.mark.parametrize("p", [11, 13, 17, 19, 37])
def test_a_tiny_curve_is_accepted_exactly_if_its_points_number_the_prime_order(p):
    for a, b in ((a, b) for a in range(p) for b in range(0, p, 3) if (4 * a**3 + 27 * b * b) % p):
        points = [(x, y) for x in range(p) for y in range(p) if (y * y - x**3 - a * x - b) % p == 0]
        accepted = []
        for order in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47):
            try:
                Domain(p, a, b, order, *points[0]).check()
                accepted.append(order)
            except InputError:
                pass
        count = len(points) + 1
        assert accepted == [count] * all(count % each for each in range(2, count))
        assert all(p < 2 * order for order in accepted)  # One subtraction reduces an x.


@pytest.mark.parametrize("name", ["P-256", "secp256r1", "prime256v1", None])
def test_p256_goes_by_its_usual_names_and_is_the_default(name):
    assert Ecc(curve=name) == Ecc.from_preset("p256")


@pytest.mark.parametrize("options", [TINY, {"curve": "x25519", "lanes": 7}, {"curves": "p384,P-256"}])
def test_the_options_survive_json_and_pickling(options):
    spec = Ecc(**options)
    assert Ecc(**json.loads(json.dumps(spec.parameters()))) == spec == pickle.loads(pickle.dumps(spec))


def test_only_what_does_not_fit_the_frame_is_refused_before_the_core():
    spec = Ecc(curve="p521")
    assert spec.accept({"k": 2**544 - 1})["command"] == "base"
    for k in (-1, 2**544):
        with pytest.raises(InputError, match=r"^operand k must be from 0 to 2\^544 - 1$"):
            spec.accept({"k": k})
    with pytest.raises(InputError, match="must be one of x25519"):
        Ecc(curve="x25519").accept({"command": "sign"})


def test_more_lanes_are_never_slower_and_never_exceeded():
    plans = [Ecc(lanes=lanes).plan for lanes in range(2, 41)]
    assert all(plan.multipliers <= lanes for lanes, plan in enumerate(plans, 2))
    periods = [plan.longest.period(plan.longest.field) for plan in plans]
    assert periods == sorted(periods, reverse=True)
    assert Ecc().lanes == plans[-1].multipliers


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    p=st.integers(5, 640).flatmap(lambda bits: st.integers(2 ** (bits - 1), 2**bits - 1)),
    dsp=st.sampled_from(["27x27", "27x18", "25x18", "18x18", "16x16"]),
    lanes=st.integers(2, 128),
)
def test_every_plan_holds_the_largest_product_and_its_reduction(p, dsp, lanes):
    plan = Plan.within((Curve("any", p | 1, (p | 1) + 2),), dsp, lanes)
    for _, ring in plan.rings:
        largest = OPERAND_WEIGHT * ring.unit
        assert ring.multiple % ring.modulus == 0
        assert ring.lift * largest + (ring.r - 1) * ring.multiple <= ring.unit * ring.r
        assert largest <= ring.lift < min(ring.r, 2 ** (plan.value_bits - 1))
        assert REDUCIBLE_WEIGHT * ring.unit < ring.modulus << ring.excess_bits <= largest // 2
    assert plan.value_bits < plan.longest.register_bits
    assert 4 <= plan.digit_bits < plan.limb_bits


@pytest.mark.parametrize("dsp", ["27x27", "25x18", "18x18", "16x16"])
@pytest.mark.parametrize("curves", [*CURVES, "p256,p384,x25519,ed25519"])
def test_no_flip_in_a_shared_product_is_a_multiple_of_three(curves, dsp):
    plan = Ecc(curves=curves, dsp=dsp).plan
    sources, apart = plan.fold_sources

    def limbs(cell):
        return [ring.fold >> cell * plan.limb_bits & (1 << plan.limb_bits) - 1 for _, ring in plan.rings]

    weights = Counter()
    for cell, source in enumerate(sources):
        assert limbs(cell) == ([0] * len(plan.rings) if source == NO_FOLD else limbs(source))
        if source != NO_FOLD:  # Synthesis would share all products of equal limbs and one copy of the digit.
            weights[apart[source], *limbs(cell)] += 1 << cell * plan.limb_bits
    assert all(weight % 3 for weight in weights.values())


def test_the_bundle_lists_the_program_and_warns_of_nonces(tmp_path):
    generate(Ecc(**TINY), tmp_path)
    [listing] = tmp_path.rglob("*.lst")
    for expected in (
        "times_base:",
        "mul_take",
        "b=#comb_x0",
        "; the computed point is off the curve",
    ):
        assert expected in listing.read_text()
    assert "repeated or biased nonce gives away" in (tmp_path / "datasheet.md").read_text()[:2000]


def test_a_custom_curve_is_given_by_flags_and_a_bad_point_reaches_the_core():
    flags = [f"--{name}={value}" for name, value in Ecc.examples[0].items()]
    good, bad = (run_cli("run", "ecc", *flags, "--json", "--command", "mul", 28, 22, y) for y in (33, 32))
    assert [int(good.lines[0][name], 0) for name in ("rx", "ry")] == [22, 4]
    assert bad.lines[0]["status"] == "bad-operand"
