# SPDX-License-Identifier: Apache-2.0
"""What users stored with a release opens, whole, in every later one. The samples never change."""

import json
import shutil

import pytest

from coprime import Gfdiv, sweep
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
    for part in ("parameters", "derived"):
        assert stored[part].items() <= made[part].items()


def test_a_config_keeps_its_meaning(tmp_path):
    parameters = regenerated(tmp_path, "xgcd", STORED / "config-1.toml")["parameters"]
    assert {
        "arch": "divstep",
        "bits": 128,
        "op": "inverse",
        "odd_modulus": False,
    }.items() <= parameters.items()


def test_a_sweep_keeps_every_measurement(tmp_path):
    shutil.copy(STORED / "results-1.json", tmp_path / "results.json")
    stored = [
        point for point in json.loads((tmp_path / "results.json").read_text())["points"] if point["figures"]
    ]
    sweep(Gfdiv, {"digit": [1]}, tmp_path, options=Gfdiv.preset_options("aes"), target="ecp5")
    now = json.loads((tmp_path / "results.json").read_text())
    kept = {point["key"]: point["figures"] for point in now["points"] + now["earlier"]}
    assert len(stored) == 4
    assert all(kept[point["key"]] == point["figures"] for point in stored)
