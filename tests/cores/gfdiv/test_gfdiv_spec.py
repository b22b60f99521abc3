# SPDX-License-Identifier: Apache-2.0
"""Polynomials as users write them, and what the spec refuses."""

import re
import time
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from coprime import Gfdiv, InputError
from coprime.cores.gfdiv.notation import brief, field_polynomial, format_polynomial, parse_polynomial
from coprime.cores.gfdiv.polynomials import exponents, find_factor, multiply, remainder
from tests.support import run_cli


@pytest.mark.parametrize(
    "written",
    [
        0x11B,
        [8, 4, 3, 1, 0],
        "0x11b",
        " 0X1_1B\n",
        "8,4,3,1,0",
        "0, 1, 3, 4, 8",
        "[8, 4, 3, 1, 0]",
        "8 4 3 1 0",
        "8;4;3;1;0",
        "x^8+x^4+x^3+x+1",
        "1 + X + X^3 + X^4 + X^8",
        "z**8 + z**4 + z**3 + z**1 + z**0",
        "x^{8} + x^{4} + x^{3} + x + 1",
        "x⁸ + x⁴ + x³ + x + 1",
    ],
)
def test_spellings(written):
    assert Gfdiv(poly=written) == Gfdiv.from_preset("aes")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("", "not a polynomial"),
        ("283", "could be a degree"),
        ("11b", "not a polynomial"),
        ("8,4,,1,0", "not a polynomial"),
        ("8,4,4,1,0", "4 appears twice"),
        ("x^8+x^4+y^3+x+1", "mix the letters"),
        ("x^8+2x+1", "not a term"),
        ("x^8+x^4+", "not a term"),
        ("x^-8+1", "not a term"),
        ("x+1", "from 2 to 571, not 1"),
        ("572,1,0", "from 0 to 571, not 572"),
        ("x^99999999999+1", "from 0 to 571"),
        ("9" * 5000 + ",0", "from 0 to 571"),
        ("0x" + "f" * 2000, "from 2 to 571, not 7999"),
        ("x+" * 10**6, "too many"),
        ("0x0", "zero"),
        (-0x11B, "negative"),
        ([10**30, 0], "from 0 to 571"),
        ([8, "4"], "not a polynomial"),
        (True, "not a polynomial"),
        (283.0, "not a polynomial"),
        ("x^4+x^2+1", "has the factor x^2+x+1"),
        ("163,7,6,3", "has the factor x;"),
        ("163,7,6,0", "has the factor x+1"),
        ("0x1b", "has the factor x+1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(written, cause):
    with pytest.raises(InputError, match="^--poly.*" + re.escape(cause)):
        Gfdiv(poly=written)


def test_a_reducible_polynomial_on_the_command_line():
    done = run_cli("run", "gfdiv", "--poly", "x^8+x^4+1", 1, 1)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert "factor x^2+x+1" in done.err


def test_factors_agree_with_trial_division():
    for poly in range(2, 1 << 11):
        divisors = [d for d in range(2, 64) if d < poly and remainder(poly, d) == 0]
        least = [d for d in divisors if d.bit_length() == divisors[0].bit_length()]
        assert find_factor(poly) in (least or [None]), poly


def test_irreducible_counts_are_gausss():
    counts = [sum(find_factor(p) is None for p in range(1 << m, 2 << m)) for m in range(2, 13)]
    assert counts == [1, 2, 3, 6, 9, 18, 30, 56, 99, 186, 335]


def test_two_large_factors_of_one_degree_are_told_apart():
    factors = parse_polynomial("283,12,7,5,0"), parse_polynomial("283,278,276,271,0")
    with pytest.raises(InputError, match="|".join(f"factor {re.escape(brief(f))};" for f in factors)):
        Gfdiv(poly=multiply(*factors))


@given(st.integers(4, 2**572 - 1))
def test_each_notation_reads_back(poly):
    poly |= 1
    for text in (hex(poly), format_polynomial(poly), ",".join(map(str, exponents(poly)))):
        assert parse_polynomial(text) == poly


PIECES = [
    *"xXz^+,;-_ \t\n{}[]()*.0123456789²⁸٣\0\ud800",
    "0x",
    "**",
    "x^",
    "163",
    "571",
    "9" * 30,
    "+1",
    ",0",
]


def accepted_or_cleanly_refused(value):
    started = time.process_time()
    try:
        poly = field_polynomial(value)
    except InputError as error:
        assert str(error).isprintable() and len(str(error)) < 400
    else:
        assert poly % 2 == 1 and 3 <= poly.bit_length() <= 572
    assert time.process_time() - started < 2  # The limit on any refusal, with a wide margin.


@settings(max_examples=300)
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES)).map("".join)
    | st.integers()
    | st.lists(st.integers(-2, 600) | st.floats() | st.none())
    | st.binary()
    | st.dictionaries(st.text(), st.integers())
)
def test_fuzzed_values(value):
    accepted_or_cleanly_refused(value)


def test_damaged_polynomials():
    rng = Random(0)
    for _ in range(5000):
        text = list(rng.choice(["0x11b", "8,4,3,1,0", "x^13 + x^4 + x^3 + x + 1", "[23, 5, 0]"]))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randrange(2)] = [rng.choice(PIECES)]
        accepted_or_cleanly_refused("".join(text))


@pytest.mark.parametrize("piece", [" ", ",", "1,", "x^", "+", "0", "⁹", "[", " ,"])
def test_long_repeats(piece):
    for head, tail in (("", ""), ("1", "!"), ("x", "+1"), ("0x", "!")):
        accepted_or_cleanly_refused(head + piece * (9000 // len(piece)) + tail)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"digit": 0}, "--digit must be at least 1"),
        ({"digit": 17}, "--digit must be at most 16"),
        ({"runtime_terms": 9}, "--runtime-terms must be at most the polynomial's degree, 8"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        Gfdiv.from_preset("aes", **options)


@pytest.mark.parametrize(
    ("terms", "operands", "cause"),
    [
        (0, {"a": 256}, "a has degree 8"),
        (0, {"b": 1 << 9999}, "b has degree 9999"),
        (0, {"b": -1}, "b is negative"),
        (0, {"poly": 0x11D}, "--runtime-terms 3 or more"),
        (2, {"poly": 0x11D}, "--runtime-terms 3 or more"),
        (8, {"poly": 0x119}, "^operand poly is reducible; give an irreducible polynomial$"),
        (8, {"poly": 0x25}, "operand poly has degree 5"),
    ],
)
def test_bad_operands(terms, operands, cause):
    with pytest.raises(InputError, match=cause):
        Gfdiv.from_preset("aes", runtime_terms=terms).accept({"a": 1, "b": 1, **operands})


def test_frames():
    fixed, loadable = Gfdiv.from_preset("aes"), Gfdiv.from_preset("aes", runtime_terms=3)
    assert fixed.encode(fixed.accept({"a": 7, "b": 9})) == [7, 9]
    assert loadable.encode(loadable.accept({"a": 7, "b": 9})) == [0b011, 7, 9]
    assert loadable.encode(loadable.accept({"a": 7, "b": 9, "poly": 0x11D})) == [0b101, 7, 9]


def test_presets_have_their_degrees_and_survive_a_manifest():
    specs = {name: Gfdiv.from_preset(name) for name in Gfdiv.all_presets()}
    for name, spec in specs.items():
        assert spec.plan.degree == ({"aes": 8, "ghash": 128}.get(name) or int(re.search(r"\d+", name)[0]))
        assert Gfdiv(**spec.parameters()) == spec
    assert Gfdiv() == specs["b163"]
