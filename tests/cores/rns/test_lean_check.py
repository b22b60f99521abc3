# SPDX-License-Identifier: Apache-2.0
"""The lean core's check that the per-key constants belong to n."""

from itertools import product
from random import Random

import pytest

from coprime import Rns, simulate, verify
from coprime.cores.rns import Lean, Ring
from coprime.cores.rns.lean.bases import (
    HALF,
    RADIX,
    exact_range,
    key_constants,
    select_lean_bases,
    tolerates_any_square,
)
from coprime.model.frames import Frame, Status, join_words
from coprime.sim.ports import Ports
from tests.support import run_cli, vectors

LISTS = ("key_a", "key_b", "square_a", "square_b")
TINY = Lean(bits=8, op="exp", window=2)
# The fullest bases of 7 channels, in passes of 3, 3 and 2.
WIDE = Lean(bits=124, op="exp", timing="variable", units=3)


def answers(spec, frames):
    """What the core says to each set of slots."""
    with Ports(spec) as ports:
        for slots in frames:
            ports.queue(spec.command().input_layout.pack(slots))
        return list(ports.drain())


def refusal(spec):
    return Frame(Status.BAD_OPERAND, [0] * spec.command().output_layout.beats)


def is_right(answer, slots):
    power = pow(slots["x"], slots["e"], slots["n"])
    return answer.frame.status == Status.OK and join_words(answer.frame.beats, 32) == power


def mixtures(ours, theirs):
    """Every choice of each list from one key or the other, and whether it is all ours."""
    for sources in product((ours, theirs), repeat=len(LISTS)):
        lists = {name: source[name] for name, source in zip(LISTS, sources, strict=True)}
        yield lists, lists == ours


@pytest.mark.slow
def test_every_small_modulus_takes_its_own_lists_and_no_others():
    rng, frames, belong = Random(0), [], []
    for n in range(2, 256):
        other = rng.choice((n + 1, 2 * n, max(n // 2, 1), rng.randrange(2, 256)))
        ours, theirs = key_constants(TINY.bases, n), key_constants(TINY.bases, other)
        # Between keys this small, the other's A^2 is often congruent to ours, and then serves as well.
        square = pow(TINY.bases.a.product, 2, other)
        congruent = (square - TINY.bases.a.product**2) % n == 0 and key_constants(TINY.bases, n, square)
        for lists, own in mixtures(ours, theirs):
            frames.append({**lists, "n": n, "x": rng.choice((0, 1, n - 1)), "e": rng.choice((0, 1, 201))})
            belong.append(own or lists == congruent)
    results = answers(TINY, frames)
    for slots, own, answer in zip(frames, belong, results, strict=True):
        assert is_right(answer, slots) if own else answer.frame == refusal(TINY)
    assert 254 <= sum(belong) < len(belong) // 4
    assert {answer.cycles for answer in results} == {TINY.plan.scheduled_cycles()}


def test_every_wrong_bit_of_every_word_is_refused_in_the_same_time():
    n = WIDE.bases.usable_modulus(2**124 - 1)
    good = {**WIDE.key_constants(n), "n": n, "x": 0, "e": 3}
    frames = [
        {**good, name: [word ^ (i == place) << bit for i, word in enumerate(good[name])]}
        for name, place, bit in product(LISTS, range(WIDE.bases.channels), range(18))
    ]
    *refused, last = answers(WIDE, [*frames, good])
    assert all(answer.frame == refusal(WIDE) for answer in refused) and is_right(last, good)
    assert {answer.cycles for answer in refused} == {last.cycles}


def test_either_member_of_a_residue_class_is_taken():
    frames = []
    for n in range(HALF - 40, HALF + 40):
        lists = WIDE.key_constants(n)
        for i, m in enumerate(WIDE.bases.b.moduli):
            for member in (n % m, n % m - m):
                if -HALF <= member < HALF and member % RADIX != lists["key_b"][i]:
                    key_b = [*lists["key_b"][:i], member % RADIX, *lists["key_b"][i + 1 :]]
                    frames.append({**lists, "key_b": key_b, "n": n, "x": n - 2, "e": 5})
    assert len(frames) > 50 and all(map(is_right, answers(WIDE, frames), frames))


def test_square_lists_that_agree_are_refused_or_give_the_right_result():
    bases, rng = WIDE.bases, Random(1)
    a, b, limit = bases.a.product, bases.b.product, exact_range(bases.b)
    for n in (2, 3, 2**61 - 1, bases.usable_modulus(2**124 - 1)):
        square = a * a % n
        congruent = [square + t * n for t in (-1, 1, (limit - n) // n, -((limit - n) // n))]
        too_large = [a * a, a * (a % n) + a * n, square + (b // n + 1) * n]
        wrong = [square + 1, square - 1, square + a, square + b] + [-square] * (n > 2)
        frames = [
            {**key_constants(bases, n, value), "n": n, "x": n - 1 - rng.randrange(2), "e": 2**40 - 1}
            for value in congruent + too_large + wrong
        ]
        results = answers(WIDE, frames)
        assert all(map(is_right, results[:4], frames))
        assert all(answer.frame == refusal(WIDE) for answer in results[4:])


PRODUCTS = [Lean(**options) for options in Lean.examples if options["op"] != "exp"]


def is_product(spec, answer, slots):
    factor = pow(spec.bases.a.product, -1, slots["n"]) if spec.op == "montmul" else 1
    product = slots["a"] * slots["b"] * factor % slots["n"]
    return answer.frame.status == Status.OK and join_words(answer.frame.beats, 32) == product


@pytest.mark.parametrize("spec", PRODUCTS, ids=lambda spec: spec.op)
def test_a_product_takes_its_own_lists_and_no_others(spec):
    n, other = 2**61 - 1, spec.bases.usable_modulus(2**spec.bits - 1)
    cases = list(mixtures(spec.key_constants(n), spec.key_constants(other)))
    frames = [{**lists, "n": n, "a": n - 2, "b": n // 3} for lists, _ in cases]
    results = answers(spec, frames)
    for slots, (_, own), answer in zip(frames, cases, results, strict=True):
        assert is_product(spec, answer, slots) if own else answer.frame == refusal(spec)
    assert {answer.cycles for answer in results} == {spec.plan.scheduled_cycles()}


@pytest.mark.parametrize("spec", PRODUCTS, ids=lambda spec: spec.op)
def test_a_product_is_fully_reduced_under_the_largest_squares_that_pass(spec):
    bases, limit, frames = spec.bases, exact_range(spec.bases.b), []
    for n in (3, bases.usable_modulus(2**spec.bits - 1)):
        for t in ((limit - n) // n, -((limit - n) // n)):
            lists = key_constants(bases, n, bases.a.product**2 % n + t * n)
            frames += [{**lists, "n": n, "a": a, "b": b} for a, b in product((0, 1, n - 1), repeat=2)]
    assert all(is_product(spec, *each) for each in zip(answers(spec, frames), frames, strict=True))


def test_a_modulus_with_a_factor_in_base_a_is_refused_by_the_core():
    n = WIDE.bases.a.moduli[2] * 1009
    lists = key_constants(WIDE.bases, 1009)
    [answer] = answers(
        WIDE, [{**lists, "key_b": [n % m for m in WIDE.bases.b.moduli], "n": n, "x": 2, "e": 2}]
    )
    assert answer.frame == refusal(WIDE)


def test_the_argument_holds_for_the_bases_of_small_sizes():
    assert all(tolerates_any_square(select_lean_bases(bits), bits) for bits in (*range(8, 130), 2048))
    assert not tolerates_any_square(select_lean_bases(34), 35)


@pytest.mark.slow
def test_the_argument_holds_for_the_bases_of_every_size():
    assert all(tolerates_any_square(select_lean_bases(bits), bits) for bits in range(8, 4097))


def test_trusting_the_constants_keeps_the_first_releases_cycles_and_checks_nothing():
    spec = Lean(bits=8, op="exp", window=2, trust_constants=True)
    verify(spec, count=8)
    [result] = simulate(spec, [{"n": 255, "x": 96, "e": 255}])
    assert (result["r"], result.total_cycles) == (0xC9, 2801)
    foreign = {**spec.key_constants(251), "n": 255, "x": 7, "e": 3}
    [answer] = answers(spec, [foreign])
    assert answer.frame.status == Status.OK and not is_right(answer, foreign)


@pytest.mark.parametrize(
    ("spec", "trusts"),
    [
        (Lean(bits=64, op="exp"), False),
        (Lean(bits=64, op="exp", trust_constants=True), True),
        *((Lean(bits=64, op=op), False) for op in ("mul", "montmul")),
        (Lean(bits=64, op="mul", trust_constants=True), True),
        *((Ring(bits=64, op=op), True) for op in ("exp", "mul", "montmul")),
    ],
    ids=lambda value: f"{value.arch}-{value.op}" if isinstance(value, Rns) else None,
)
def test_the_datasheet_warns_wherever_the_host_is_trusted(spec, trusts):
    warning = spec.datasheet().warning
    assert "trusts its host" in warning and "status ok" in warning if trusts else not warning


def test_the_flag_chooses_lean_and_says_so_where_that_changes_the_result(tmp_path):
    done = run_cli("generate", "rns", "--bits", 64, "--op", "montmul", "--trust-constants", "-o", tmp_path)
    assert done.status == 0 and "using --arch lean: only it has --trust-constants" in done.err
    done = run_cli("run", "rns", "--arch", "ring", "--trust-constants", 7, 2, 3)
    assert done.status == 2 and "--trust-constants" in done.err


def test_a_signature_does_not_verify_under_another_keys_lists():
    spec = Lean(bits=2048, op="exp", timing="variable")
    records = [each for each in vectors("modexp.json") if each["source"].startswith("rsa-public")]
    numbers = [{name: int(each[name], 16) for name in "nxe"} for each in records]
    keys = {each["n"]: each for each in numbers if each["n"].bit_length() == 2048}
    theirs, ours = keys[min(keys)], max(keys)
    assert ours != theirs["n"]
    cases = list(mixtures(spec.key_constants(ours), spec.key_constants(theirs["n"])))
    frames = [{**theirs, **lists, "n": ours} for lists, _ in cases]
    for slots, (_, own), answer in zip(frames, cases, answers(spec, frames), strict=True):
        assert is_right(answer, slots) if own else answer.frame == refusal(spec)
