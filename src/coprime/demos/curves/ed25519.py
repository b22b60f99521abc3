# SPDX-License-Identifier: Apache-2.0
"""Ed25519's arithmetic on a simulated core."""

from typing import Any

from coprime.errors import CheckError
from coprime.sim import Simulator


class OnCore:
    """An `eddsa.Arithmetic` that adds up the cycles of its frames."""

    def __init__(self, core: Simulator) -> None:
        self._core = core
        self.work = {"cycles": 0, "total_cycles": 0}

    def base(self, k: bytes) -> bytes:
        return bytes(self._run("ed25519-base", "point", k=k))

    def response(self, a: bytes, r: bytes, k: bytes) -> bytes:
        return bytes(self._run("ed25519-response", "s", a=a, r=r, k=k))

    def holds(self, key: bytes, signature: bytes, k: bytes) -> bool:
        return bool(self._run("ed25519-verify", "valid", key=key, signature=signature, k=k))

    def _run(self, command: str, result: str, **operands: bytes) -> Any:
        run = self._core.run(command=command, **operands)
        if not run.ok:
            raise CheckError(f"the core answered {run.status.label}")
        self.work["cycles"] += run.cycles
        self.work["total_cycles"] += run.total_cycles
        return run[result]
