# SPDX-License-Identifier: Apache-2.0
"""Imports point up the list of layers only."""

import re

from tests.support import ROOT

LAYERS = [
    "version",
    "errors",
    "progress",
    "storage",
    "output",
    "model",
    "schemes",
    "tools",
    "cores",
    "bundle",
    "litex",
    "sim",
    "synth",
    "checks",
    "measure",
    "explore",
    "bench",
    "inputs",
    "demos",
    "cli",
    "__init__",
    "__main__",
]


def test_no_package_imports_one_below_it():
    source = ROOT / "src" / "coprime"
    for path in source.rglob("*.py"):
        layer = path.relative_to(source).parts[0].removesuffix(".py")
        for imported in re.findall(
            r"^\s*(?:from|import) coprime(?:\.| import )(\w+)", path.read_text(), re.M
        ):
            if path.parent != source or layer != "__init__":
                assert imported in LAYERS[: LAYERS.index(layer) + 1], f"{path} imports {imported}"
