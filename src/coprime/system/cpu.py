# SPDX-License-Identifier: Apache-2.0
"""Operations through a core's C driver on the simulated RISC-V, for the cycles that a program waits.

Each is also run on the core's own ports, which gives its cycles and a checked result. The driver must
return that result. Each call starts from a reset, so the CPU's caches are cold and no record affects another.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Any, Self, Unpack

from coprime.bundle import Form
from coprime.bundle.driver.calls import call_for, coefficient_bits
from coprime.errors import CheckError, InputError, ToolError, excerpt
from coprime.model.calls import Call
from coprime.model.frames import Operands, Status
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.sim import Result, Simulator
from coprime.system.compiling import (
    FIRMWARE,
    RUNTIME,
    compile_rom,
    read_sources,
    toolchain_prefix,
    users_flags,
)
from coprime.system.jobs import UNFINISHED, Job, calls_header
from coprime.system.soc import Soc, require_tools
from coprime.tools.cache import digest

CPUS = ("vexriscv",)

_ROM_BYTES = _RAM_BYTES = 256 << 10
_MOST_CYCLES = 2**32 - 1  # The SoC's timer counts no further.
_RESULT_CODE = re.compile(r"^ +COPRIME_(\w+) = (\d+)", re.MULTILINE)
_REFUSALS = ("BAD_OPERAND", "BAD_LENGTH", "BAD_NONCE")
"""The driver refuses some operands that the core would take, such as a weak nonce."""


@dataclass(frozen=True)
class DriverResult(Result):
    """A result that a C program got."""

    driver_cycles: int
    """From the call to its return."""
    driver_result: str
    """What the call returned, such as `OK` or `BAD_SIGNATURE`."""


def soc_around(spec: Spec, verilog: bool = False) -> Soc:
    """The system on which a core's driver is timed."""
    return Soc({"core": spec}, _ROM_BYTES, _RAM_BYTES, verilog)


def firmware_of(spec: Spec) -> dict[str, str]:
    """The sources, beside the driver, of the program that makes any one call."""
    return {**read_sources(FIRMWARE, "one_call.c"), "calls.h": calls_header(spec.driver().calls)}


def recipe(spec: Spec) -> str:
    """Changes with the text of the firmware and of the SoC around the core. No tool is run."""
    python = read_sources(FIRMWARE.parent, "board.py", "gateware.py", "compiling.py", "jobs.py")
    return digest(python, read_sources(FIRMWARE, *RUNTIME), firmware_of(spec), soc_around(spec).drivers)


def compiled_recipe(spec: Spec, flags: Sequence[str]) -> str:
    """The same for what they compile to, which a comment or a function that is never called leaves alone."""
    require_tools()
    soc = soc_around(spec)
    return digest(
        soc.fingerprint,
        compile_rom(soc, firmware_of(spec), flags).hex(),
        read_sources(FIRMWARE.parent, "jobs.py"),
    )


class Cpu:
    """A simulated CPU with a core on its bus. It is used as a `Simulator` is, in a `with` block."""

    def __init__(
        self, spec: Spec, cpu: str = CPUS[0], flags: Iterable[str] | None = None, **form: Unpack[Form]
    ) -> None:
        """`flags` are the C compiler's; by default `CFLAGS`, or else `-O2`."""
        if cpu not in CPUS:
            raise InputError(f"there is no CPU {excerpt(cpu)}; choose from {', '.join(CPUS)}")
        if form.get("bus") not in (None, "wishbone"):
            raise InputError("the simulated RISC-V's bus is Wishbone; give --bus wishbone, or no --bus")
        flags = users_flags() if flags is None else list(flags)
        require_tools()
        toolchain_prefix()
        self.spec, self._calls = spec, spec.driver().calls
        self._soc = soc_around(spec, bool(form.get("verilog")))
        self._rom = compile_rom(self._soc, firmware_of(spec), flags)
        enum = self._soc.drivers["core.h"].partition("} coprime_result;")[0].rpartition("enum {")[2]
        self._codes = {int(code): name for name, code in _RESULT_CODE.findall(enum)}
        self._ports = Simulator(spec, "verilator", **form)

    def run(self, **operands: Any) -> DriverResult:
        """One operation, start to finish."""
        accepted = self.spec.accept(operands)
        call = call_for(self.spec, self.spec.command_for(accepted).name)
        job = Job(call, accepted, coefficient_bits(self._calls) // 8)
        at_ports = self._ports.run(**accepted)
        number = [each.name for each in self._calls].index(call.name)
        with activity("Running the driver"):
            memory = job.memory(number, self.spec.settling_cycles)
            left = self._soc.run(self._rom, memory, _MOST_CYCLES, job.answer_bytes).memory
        code, cycles = job.outcome(left)
        if code == UNFINISHED:
            raise ToolError("the CPU trapped before the call returned; CFLAGS must suit an rv32im")
        returned, due = self._codes.get(code, str(code)), _due(call, at_ports)
        if returned != due and returned not in _REFUSALS:
            raise CheckError(f"the C driver returns {returned}, where the core's answer calls for {due}")
        if returned == "OK" and (wrong := next(job.differing(left, at_ports.values), None)):
            raise CheckError(f"the C driver's {wrong} differs from the core's")
        if due == "OK" != returned:
            at_ports = replace(at_ports, status=Status.BAD_OPERAND, values={})
        return DriverResult(**vars(at_ports), driver_cycles=cycles, driver_result=returned)

    def stream(self, records: Iterable[Operands]) -> Iterator[DriverResult]:
        """Results in order."""
        return (self.run(**record) for record in records)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._ports.__exit__(kind, error, trace)


def _due(call: Call, result: Result) -> str:
    """What the driver must return for this answer of the core."""
    if not result.ok:
        return result.status.name
    for each in call.command.results:
        if result[each.name] == 0 and each.verdict and call.verdict:
            return call.verdict.refusal
        if result[each.name] == 0 and each.zero_means:
            return "ZERO_RESULT"
    return "OK"
