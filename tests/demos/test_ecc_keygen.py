# SPDX-License-Identifier: Apache-2.0
"""`coprime demo ecc-keygen` against published key pairs."""

import pytest

from coprime import Gfdiv, Simulator
from coprime.demos.ecc_keygen import CURVES, curve_named, public_key
from tests.support import run_cli, vectors


def keygen(*arguments):
    return run_cli("demo", "ecc-keygen", *arguments)


def test_the_curves_are_the_published_ones():
    published = vectors("gf2m_curves.json")
    assert {curve.name for curve in CURVES} == published.keys()
    for curve in CURVES:
        for name in ("poly", "a", "b", "gx", "gy", "order"):
            assert getattr(curve, name) == int(published[curve.name][name], 16)


@pytest.mark.parametrize(
    "curve",
    [pytest.param(c, marks=[] if c.name == "B-163" else pytest.mark.slow, id=c.name) for c in CURVES],
)
def test_every_published_key_pair(curve):
    pairs = vectors("gf2m_curves.json")[curve.name]["keypairs"]
    assert pairs
    with Simulator(Gfdiv(poly=curve.poly, digit=1 if curve.name.endswith("163") else 2)) as core:
        for pair in pairs:
            key = public_key(core, curve, int(pair["d"], 16))
            assert (key.x, key.y) == (int(pair["qx"], 16), int(pair["qy"], 16))


def test_json():
    pair = vectors("gf2m_curves.json")["K-163"]["keypairs"][0]
    done = keygen("--curve", "K-163", "--secret", pair["d"], "--json")
    [line] = done.lines
    assert (done.status, line["qx"], line["qy"]) == (0, pair["qx"], pair["qy"])
    assert line["divisions"] == 2 * int(pair["d"], 16).bit_length() - 1
    assert line["cycles"] == line["divisions"] * (2 * 163 + 2)


@pytest.mark.flags("demo ecc-keygen --curve")
def test_the_curve_decides_the_key():
    [line] = keygen("--curve", "B-163", "--secret", 1, "--json").lines
    assert int(line["qx"], 16) == curve_named("B-163").gx != curve_named("K-163").gx


def test_the_first_and_last_secrets():
    """The ladder for order-1 passes through the point at infinity."""
    curve = curve_named("sect163k1")
    with Simulator(Gfdiv(poly=curve.poly)) as core:
        first, last = (public_key(core, curve, secret) for secret in (1, curve.order - 1))
    assert (first.x, first.y) == (curve.gx, curve.gy)
    assert (last.x, last.y) == (curve.gx, curve.gx ^ curve.gy)


@pytest.mark.flags("demo ecc-keygen --secret", "demo ecc-keygen --json")
def test_a_drawn_secret_is_shown_and_the_ladder_is_called_unhardened():
    [drawn] = keygen("--json").lines
    again = keygen("--curve", "k163", "--secret", drawn["secret"])
    assert drawn["qx"] in again.out and drawn["qy"] in again.out
    assert "not hardened" in again.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--curve", "P-256"], "there is no curve 'P-256'"),
        (["--secret", 0], "at least 1"),
        (["--secret", curve_named("K-163").order], "below the order"),
        (["--secret", "abc"], "looks like hex"),
        (["--curve", "B-233", "--preset", "b163-fast"], "B-233 needs the polynomial x^233+x^74+1"),
        (["--digit", 17], "--digit"),
    ],
)
def test_refusals(arguments, cause):
    done = keygen(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
