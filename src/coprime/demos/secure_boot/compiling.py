# SPDX-License-Identifier: Apache-2.0
"""Compiling the boot ROM, which holds the public key. It links with no library at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from coprime.demos.secure_boot import board
from coprime.demos.secure_boot.soc import Soc
from coprime.errors import ToolError
from coprime.progress import activity
from coprime.tools.process import run_tool

_SOURCES = Path(__file__).parent / "firmware"
_PREFIXES = ("riscv64-unknown-elf-", "riscv32-unknown-elf-", "riscv-none-elf-", "riscv64-linux-gnu-")
_FLAGS = (
    *("-march=rv32im", "-mabi=ilp32", "-O2", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"),
    *("-ffreestanding", "-nostdlib", "-static", "-fno-pie", "-fno-stack-protector"),
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections,--build-id=none"),
)


def toolchain_prefix() -> str:
    """What stands before `gcc` and `objcopy`: `CROSS_COMPILE`, or the first usual prefix on PATH."""
    chosen = os.environ.get("CROSS_COMPILE")
    for prefix in [chosen] if chosen else _PREFIXES:
        if (compiler := shutil.which(f"{prefix}gcc")) and shutil.which(f"{prefix}objcopy"):
            return os.path.abspath(compiler).removesuffix("gcc")
    missing = "CROSS_COMPILE names no gcc and objcopy" if chosen else "no RISC-V compiler is on PATH"
    raise ToolError(
        f"{missing}; this demo needs one (on Debian: apt-get install gcc-riscv64-unknown-elf; "
        "in a checkout, `make soc` fetches it)"
    )


def boot_rom(soc: Soc, scheme: str, constants: Mapping[str, bytes]) -> bytes:
    """The firmware for `scheme`, rsa or p256. `constants` become the arrays of `key.h`."""
    prefix, driver = toolchain_prefix(), soc.folder / "bundle" / "driver"
    sources = [_SOURCES / name for name in ("start.S", "boot.c", "sha256.c", "montgomery.c", f"{scheme}.c")]
    sizes = [
        f"-DSIGNATURE_ROOM={board.SIGNATURE_ROOM}",
        f"-DMOST_WORDS={(max(map(len, constants.values())) + 3) // 4}",
    ]
    places: list[str | Path] = [
        "-I.",
        "-I",
        driver,
        "-I",
        soc.folder / "include",
        "-L",
        soc.folder / "include",
    ]
    arrays = (
        f"static const uint8_t {name}[] = {{{', '.join(map(str, data))}}};\n"
        for name, data in constants.items()
    )
    with TemporaryDirectory(prefix="coprime-") as scratch, activity("Compiling the firmware"):
        folder = Path(scratch)
        (folder / "key.h").write_text("".join(arrays))
        inputs: list[str | Path] = ["-T", _SOURCES / "link.ld", *sources, driver / f"{board.CORE_NAME}.c"]
        run_tool(
            "the RISC-V compiler",
            [f"{prefix}gcc", *_FLAGS, *sizes, *places, *inputs, "-o", "rom.elf"],
            folder,
        )
        run_tool("objcopy", [f"{prefix}objcopy", "-O", "binary", "rom.elf", "rom.bin"], folder)
        return (folder / "rom.bin").read_bytes()
