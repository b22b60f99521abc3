# SPDX-License-Identifier: Apache-2.0
"""Compiling firmware for the simulated RISC-V. It links with no library at all."""

import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from coprime.bundle.hardware import write_files
from coprime.errors import InputError, ToolError
from coprime.system.soc import Soc
from coprime.tools.cache import cached, digest
from coprime.tools.process import run_tool, tool_says

FIRMWARE = Path(__file__).parent / "firmware"
DEFAULT_FLAGS = ("-O2",)

RUNTIME = ("start.S", "link.ld", "runtime.h", "runtime.c")
_PREFIXES = ("riscv64-unknown-elf-", "riscv32-unknown-elf-", "riscv-none-elf-", "riscv64-linux-gnu-")
_FLAGS = (
    *("-march=rv32im", "-mabi=ilp32", "-std=c99", "-Wall", "-Wextra", "-pedantic"),
    *("-ffreestanding", "-nostdlib", "-static", "-fno-pie", "-fno-stack-protector"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections,--build-id=none", "-T", "link.ld"),
)


def toolchain_prefix() -> str:
    """What stands before `gcc` and `objcopy`: `CROSS_COMPILE`, or the first usual prefix on PATH."""
    chosen = os.environ.get("CROSS_COMPILE")
    for prefix in [chosen] if chosen else _PREFIXES:
        if (compiler := shutil.which(f"{prefix}gcc")) and shutil.which(f"{prefix}objcopy"):
            return os.path.abspath(compiler).removesuffix("gcc")
    missing = "CROSS_COMPILE names no gcc and objcopy" if chosen else "no RISC-V compiler is on PATH"
    raise ToolError(
        f"{missing}; the simulated RISC-V needs one (on Debian: apt-get install gcc-riscv64-unknown-elf; "
        "in a checkout, `make soc` fetches it)"
    )


def compiler_version() -> str:
    """The RISC-V gcc's, such as 12.2.0."""
    return tool_says(f"{toolchain_prefix()}gcc", "-dumpfullversion")


def users_flags() -> Sequence[str]:
    """`CFLAGS` as a shell would split it, or the default if it is empty."""
    try:
        return shlex.split(os.environ.get("CFLAGS", "")) or DEFAULT_FLAGS
    except ValueError as error:
        raise InputError(f"CFLAGS cannot be split into words: {str(error).lower()}") from None


def read_sources(folder: Path, *names: str) -> dict[str, str]:
    """Files of firmware, by their names."""
    return {name: (folder / name).read_text(encoding="utf-8") for name in names}


def compile_rom(soc: Soc, sources: Mapping[str, str], flags: Sequence[str] = DEFAULT_FLAGS) -> bytes:
    """The ROM's contents, from `sources`, which define `run`, with the runtime and the cores' drivers."""
    prefix = toolchain_prefix()
    files = {**read_sources(FIRMWARE, *RUNTIME), **soc.headers, **soc.drivers, **sources}
    arguments = [*_FLAGS, *flags, *(name for name in files if name.endswith((".c", ".S"))), "-o", "rom.elf"]

    def build(folder: Path) -> None:
        write_files(folder, files)
        run_tool("the RISC-V compiler", [f"{prefix}gcc", *arguments], folder)
        run_tool("objcopy", [f"{prefix}objcopy", "-O", "binary", "rom.elf", "rom.bin"], folder)

    key = digest(files, arguments, tool_says(f"{prefix}gcc", "--version"))
    return (cached("firmware", key, "Compiling the firmware", build) / "rom.bin").read_bytes()
