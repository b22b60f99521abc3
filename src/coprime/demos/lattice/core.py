# SPDX-License-Identifier: Apache-2.0
"""The simulated `ntt` core, as a standard's algorithms call it."""

import argparse
from collections.abc import Sequence
from typing import Any

from coprime.cores.ntt import NttEngine
from coprime.errors import CheckError, InputError
from coprime.inputs.arguments import add_spec_options, spec_from_args
from coprime.schemes.lattice import Polynomial
from coprime.sim import Simulator


class Core:
    """Does every transform and product of polynomials, and counts what they took."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self.spent = {"operations": 0, "cycles": 0, "total_cycles": 0}

    def forward(self, a: Polynomial) -> Polynomial:
        """The NTT form of a polynomial."""
        r: Polynomial = self._run(command="forward", a=a)
        return r

    def matvec(
        self, matrix: Sequence[Sequence[Polynomial]], vector: Sequence[Polynomial], form: str = "plain"
    ) -> list[Polynomial]:
        """A matrix in NTT form times a vector. The vector and the result are in `form`."""
        r: list[Polynomial] = self._run(
            command="matvec", matrix=matrix, vector=vector, vector_form=form, result_form=form
        )
        return r

    def _run(self, **operands: Any) -> Any:
        result = self._simulator.run(**operands)
        if not result.ok:
            raise CheckError(f"the core answered {result.status.label}")
        self.spent["operations"] += 1
        self.spent["cycles"] += result.cycles
        self.spent["total_cycles"] += result.total_cycles
        return result["r"]


def add_core_options(parser: argparse.ArgumentParser) -> None:
    """The core's options, less those that the standard fixes."""
    add_spec_options(parser, NttEngine, skip=("n", "q", "ring", "root"))


def spec_for(args: argparse.Namespace, preset: str, rows: int, columns: int) -> NttEngine:
    """The core that the options ask for. It must have the preset's ring, and take a matrix of this size."""
    spec = spec_from_args(args, NttEngine, defaults=NttEngine.preset_options(preset))
    wanted = NttEngine.from_preset(preset)
    if spec.plan.algebra != wanted.plan.algebra:
        raise InputError(
            f"{preset.upper()} needs x^{wanted.n} + 1, q = {wanted.q} and the root {wanted.root}; "
            f"use --preset {preset}, or a config with that ring"
        )
    if spec.max_rows < rows or spec.max_columns < columns:
        raise InputError(f"these cases need at least --max-rows {rows} and --max-columns {columns}")
    return spec
