# SPDX-License-Identifier: Apache-2.0
"""Presets, configs and flags: nothing that a user gave is overridden or reinterpreted in silence."""

import json

import pytest

from tests.support import run_cli


@pytest.fixture
def generate(tmp_path):
    def run(core, config, *flags):
        (tmp_path / "config").write_text(config)
        done = run_cli("generate", core, "--config", tmp_path / "config", *flags, "-o", tmp_path / "out")
        manifest = tmp_path / "out" / "manifest.json"
        return done, json.loads(manifest.read_text())["parameters"] if manifest.exists() else None

    return run


@pytest.mark.parametrize(
    "config", ["poly = 283", '{"poly": 283}', "# poly = 0x11b\n[gfdiv]\npoly = 19", 'poly = "283"']
)
def test_a_decimal_polynomial_is_as_ambiguous_as_after_the_flag(generate, config):
    done, parameters = generate("gfdiv", config)
    assert (done.status, parameters) == (2, None) and "could be a degree" in done.err


@pytest.mark.parametrize(
    "config",
    [
        "poly = 0x13",
        "Poly = 0b10011",
        "poly = [4, 1, 0]",
        "gfdiv = {poly = 0X13}",
        '```json\n// Mine\n{"poly": "0x13"}\n```',
    ],
)
def test_other_polynomials_are_read(generate, config):
    assert generate("gfdiv", config)[1] == generate("gfdiv", 'poly = "x^4+x+1"')[1] is not None


def test_a_manifest_that_hides_a_preset_is_warned_of(generate, tmp_path):
    generate("gfdiv", "poly = 0x13")
    done, parameters = generate("gfdiv", (tmp_path / "out" / "manifest.json").read_text(), "--preset", "aes")
    assert done.status == 0 and "--config overrides all of --preset aes" in done.err
    assert parameters == generate("gfdiv", "poly = 0x13")[1]


@pytest.mark.parametrize(
    ("config", "flags", "warning"),
    [
        ("digit = 2", "--preset b163-fast", "--config overrides --digit of --preset b163-fast"),
        ("digit = 2", "--preset aes --poly 0x13", "the flags override all of --preset aes"),
        ("digit = 2\n[gfdiv]\ndigit = 3", "--preset aes", "'digit' at the top overrides"),
        ("digit = 2", "--preset aes", None),
        ("poly = [8, 4, 3, 1, 0]", "--preset aes", None),
        ("format = 1\ndigit = 2", "--preset b163-fast --digit 3", None),
    ],
)
def test_only_what_is_lost_is_warned_of(generate, config, flags, warning):
    done, _ = generate("gfdiv", config, *flags.split())
    assert done.status == 0 and (warning in done.err if warning else done.err == "")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("polymul --n 64 --q 7681 --lanes 5", "using --arch scope1: the faster ntt needs --lanes"),
        ("rns --bits 64 --op montmul --window 2", "using --arch lean: only it has --window"),
    ],
)
def test_an_option_that_changes_the_architecture_says_so(tmp_path, words, told):
    done = run_cli("generate", *words.split(), "-o", tmp_path)
    assert done.status == 0 and told in done.err
