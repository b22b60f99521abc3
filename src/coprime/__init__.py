# SPDX-License-Identifier: Apache-2.0
"""FPGA cores for cryptographic arithmetic: fit one to your parameters, simulate it and measure it.

    from coprime import Xgcd, generate, simulate, synthesise

Names are imported when they are first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from coprime.cores.registry import CORES
from coprime.errors import CheckError, CoprimeError, InputError, ToolError
from coprime.version import VERSION

if TYPE_CHECKING:
    from coprime.bench.run import benchmark
    from coprime.bundle import Bundle, generate
    from coprime.checks import Verification, verify
    from coprime.cores.ecc import Ecc
    from coprime.cores.gfdiv import Gfdiv
    from coprime.cores.modmul import Modmul
    from coprime.cores.ntt import NttEngine
    from coprime.cores.polymul import Ntt, Polymul, Scope1, Scope2
    from coprime.cores.rns import Lean, Ring, Rns
    from coprime.cores.rsa import Rsa
    from coprime.cores.xgcd import Divstep, Felix, Skew, Xgcd
    from coprime.explore.sweeps import sweep
    from coprime.model.frames import Status
    from coprime.model.spec import Spec
    from coprime.sim import Result, Simulator, simulate
    from coprime.synth import Synthesis, synthesise

__version__ = VERSION

_HOMES = {
    **{each: f"cores.{name}" for name, core in CORES.items() for each in (core.spec, *core.architectures)},
    "Spec": "model.spec",
    "Status": "model.frames",
    **dict.fromkeys(("Bundle", "generate"), "bundle"),
    **dict.fromkeys(("Result", "Simulator", "simulate"), "sim"),
    **dict.fromkeys(("Synthesis", "synthesise"), "synth"),
    **dict.fromkeys(("Verification", "verify"), "checks"),
    "sweep": "explore.sweeps",
    "benchmark": "bench.run",
}

__all__ = [
    "Bundle",
    "CheckError",
    "CoprimeError",
    "Divstep",
    "Ecc",
    "Felix",
    "Gfdiv",
    "InputError",
    "Lean",
    "Modmul",
    "Ntt",
    "NttEngine",
    "Polymul",
    "Result",
    "Ring",
    "Rns",
    "Rsa",
    "Scope1",
    "Scope2",
    "Simulator",
    "Skew",
    "Spec",
    "Status",
    "Synthesis",
    "ToolError",
    "Verification",
    "Xgcd",
    "benchmark",
    "generate",
    "simulate",
    "sweep",
    "synthesise",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'coprime' has no attribute {name!r}")
        return getattr(import_module(f"coprime.{_HOMES[name]}"), name)
