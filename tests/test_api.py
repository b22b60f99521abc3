# SPDX-License-Identifier: Apache-2.0
"""The package's public names, at run time and under a type checker."""

import sys

import coprime
from tests.support import ROOT, architectures, tool

PROGRAM = """
from coprime import Felix, Xgcd, simulate, synthesise

spec = Felix(bits=64, word=8)
cycles: int = simulate(spec, [{"a": 1, "b": 2}])[0].cycles
area: float = synthesise(Xgcd.from_preset("inverse256"), "xc7").elut
chosen: str = Xgcd(bits=64).arch
Felix(bits=64, steps=4)  # type: ignore[call-arg]
"""


def test_every_public_name_can_be_imported():
    exported = [getattr(coprime, name) for name in coprime.__all__]
    assert all(architecture in exported for architecture in architectures().values())


def test_a_type_checker_accepts_a_program_and_sees_its_mistake(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    # From the root, mypy finds the cache that `make lint` has just filled.
    assert "Success" in tool(ROOT, sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py")
