# SPDX-License-Identifier: Apache-2.0
"""What users stored with a release opens, whole, in every later one. The samples never change."""

import json
import shutil

import pytest

from coprime import Gfdiv, Modmul, sweep
from tests.support import ROOT, run_cli

STORED = ROOT / "tests" / "stored"


def regenerated(folder, core, config):
    assert run_cli("generate", core, "--config", config, "-o", folder).status == 0
    return json.loads((folder / "manifest.json").read_text())


@pytest.mark.parametrize("path", sorted((STORED / "manifests-1").iterdir()), ids=lambda path: path.stem)
def test_a_manifest_keeps_its_name_parameters_and_constants(tmp_path, path):
    stored = json.loads(path.read_text())
    made = regenerated(tmp_path, stored["core"], path)
    assert made["top"] == stored["top"]
    for part in ("parameters", "derived", "form"):
        assert stored.get(part, {}).items() <= made[part].items()


def test_a_config_keeps_its_meaning(tmp_path):
    parameters = regenerated(tmp_path, "xgcd", STORED / "config-1.toml")["parameters"]
    assert {
        "arch": "divstep",
        "bits": 128,
        "op": "inverse",
        "odd_modulus": False,
    }.items() <= parameters.items()


def test_a_manifest_from_before_chains_keeps_its_tree_where_the_planner_would_now_chain(tmp_path):
    options = {"bits": 256, "dsp": "25x18", "folds": 0, "table_bits": 5}
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "core": "modmul", "parameters": options}))
    made = regenerated(tmp_path / "bundle", "modmul", tmp_path / "old.json")["parameters"]
    assert (made["leaves"], made["tables"], Modmul(**options).tables) == ("karatsuba", "tree", "chained")


@pytest.mark.parametrize("path", sorted(STORED.glob("results-1*.json")), ids=lambda path: path.stem)
def test_a_sweep_keeps_every_measurement(tmp_path, path):
    shutil.copy(path, tmp_path / "results.json")
    stored = [
        point for point in json.loads((tmp_path / "results.json").read_text())["points"] if point["figures"]
    ]
    sweep(Gfdiv, {"digit": [1]}, tmp_path, options=Gfdiv.preset_options("aes"), target="ecp5")
    now = json.loads((tmp_path / "results.json").read_text())
    kept = {point["key"]: point["figures"] for point in now["points"] + now["earlier"]}
    assert len(stored) >= 2
    assert all(kept[point["key"]] == point["figures"] for point in stored)
