# SPDX-License-Identifier: Apache-2.0
"""How users say which cores a system has."""

import json
import re

import pytest

from coprime import Ecc, Gfdiv, Hash, InputError, Rsa, System, Xgcd
from coprime.cli.tree import command_tree
from coprime.inputs.systems import system_from_args
from tests.support import ROOT, run_cli

STORED = ROOT / "tests" / "stored"
SAMPLE = System(
    {
        "divider": Gfdiv.from_preset("aes"),
        "rsa": Rsa(bits=1024, lanes=2, public_only=True),
        "inverter": Xgcd(arch="divstep", bits=64, op="inverse"),
    }
)


def asked_for(*words, target=None):
    return system_from_args(command_tree().parse("coprime", ["synth", "system", *map(str, words)]), target)


@pytest.mark.parametrize("name", ["system-1.toml", "system-manifest-1.json"])
def test_the_stored_samples_keep_their_meaning(tmp_path, name):
    assert run_cli("generate", "system", "--config", STORED / name, "-o", tmp_path).status == 0
    made = json.loads((tmp_path / "manifest.json").read_text())
    assert (made["top"], made["form"], made["parameters"]) == ("vault", {"bus": "apb"}, SAMPLE.parameters())
    assert {name: core["offset"] for name, core in made["cores"].items()} == SAMPLE.offsets


def test_a_manifest_makes_the_same_bundle_again(tmp_path):
    words = ["--preset", "boot", "--target", "ecp5", "--name", "rom"]
    assert run_cli("generate", "system", *words, "-o", tmp_path / "one").status == 0
    again = run_cli(
        "generate", "system", "--config", tmp_path / "one" / "manifest.json", "-o", tmp_path / "two"
    )
    first, second = ((tmp_path / each / "manifest.json").read_text() for each in ("one", "two"))
    assert first == second and again.err == ""
    made = json.loads(first)
    assert made["parameters"]["cores"]["rsa"]["dsp"] == "18x18" and made["form"] == {"bus": "axi4-lite"}


def test_the_presets_hold_what_the_manual_says():
    boot, tls = (asked_for("--preset", name).cores for name in ("boot", "TLS"))
    assert boot == {"hash": Hash.from_preset("sha256"), "rsa": Rsa.from_preset("rsa3072-verify")}
    assert (tls["hash"].families, tls["rsa"].bits, tls["ecc"]) == (
        "sha256,sha512",
        4096,
        Ecc.from_preset("tls"),
    )
    assert run_cli("list", "system", "--json").lines[0]["presets"].keys() == {"boot", "tls"}
    assert "rsa3072-verify" in run_cli("list", "system").out


def test_a_config_adds_to_a_preset_and_replaces_by_name(tmp_path, capsys):
    (tmp_path / "config").write_text('preset = "boot"\n[cores.gfdiv]\n[cores.hash]\npreset = "sha3"\n')
    cores = asked_for("--config", tmp_path / "config").cores
    assert list(cores) == ["hash", "rsa", "gfdiv"] and cores["hash"].families == "sha3"
    assert "ecc" in asked_for("--config", tmp_path / "config", "--preset", "tls").cores
    assert "--config replaces hash of --preset tls" in capsys.readouterr().err


def test_a_family_changes_only_what_the_config_leaves_open(tmp_path, capsys):
    (tmp_path / "config").write_text('[cores.rsa]\n[cores.wide]\ncore = "rsa"\ndsp = "27x27"\n')
    cores = asked_for("--config", tmp_path / "config", target="ecp5").cores
    assert [core.dsp for core in cores.values()] == ["18x18", "27x27"]
    assert "sets dsp of wide to 27x27" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2\n[cores.rsa]", "format 2 is not known"),
        ("format = 1", "a system needs --preset"),
        ("[rsa]\nbits = 512", "under a heading such as [cores.ecc]"),
        ('cores = ["rsa"]', "cores must hold tables"),
        ('[cores]\nrsa = "rsa2048"', "must be a table"),
        ("[cores.signer]", "say which kind it is"),
        ('[cores.x]\ncore = "aes"', "there is no core"),
        ('[cores.x]\ncore = "system"', "there is no core"),
        ("[cores.rsa]\nbitz = 1", "no option"),
        ("[cores.rsa]\nbits = 7", "--bits"),
        ("[cores.rsa]\n[cores.RSA]", "more than once"),
        ('[cores."a; b"]\ncore = "rsa"', "cannot name a core"),
        ('[cores.int]\ncore = "rsa"', "cannot be called int"),
        ('[cores.cp_rom]\ncore = "rsa"', "cannot be called cp_rom"),
        ('core = "rsa"\nbits = 512', "not a system"),
        ('preset = "fast"', "no preset"),
        ('bus = "dma"\n[cores.rsa]', "no DMA"),
        ('[cores.a]\ncore = "gfdiv"\npoly = 0x13\n[cores.gfdiv]\npoly = 283', "poly"),
        ("".join(f'[cores.c{i}]\ncore = "rsa"\n' for i in range(17)), "up to 16 cores"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_config_gets_one_line_and_no_bundle(tmp_path, text, cause):
    (tmp_path / "config").write_text(text)
    done = run_cli("generate", "system", "--config", tmp_path / "config", "-o", tmp_path / "out")
    assert (done.status, done.err.count("\n")) == (2, 1) and cause in done.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["system-1.toml", "system-manifest-1.json"])
def test_a_core_refuses_a_systems_config(name):
    done = run_cli("synth", "rsa", "--config", STORED / name)
    assert done.status == 2 and "system" in done.err


@pytest.mark.parametrize("cores", [{}, {"rsa": Rsa}, {"": Rsa()}, {1: Rsa()}])
def test_python_refuses_what_is_no_system(cores):
    with pytest.raises(InputError):
        System(cores)


@pytest.mark.parametrize("preset", System.presets)
def test_the_manuals_areas_are_those_last_measured(preset):
    stored = json.loads((ROOT / "docs" / "performance.json").read_text())
    rows = [each for each in stored["earlier"] + stored["points"] if each["case"] == f"system-{preset}"]
    figures = [each["figures"] for each in rows if each["figures"]][-1]
    cells = " | ".join(f"{figures[name]:,.0f}" for name in ("lut", "dsp", "bram18"))
    assert re.search(
        rf"`--preset {preset}` \|[^|]*\| {cells} \|", (ROOT / "docs" / "choosing.md").read_text()
    )
