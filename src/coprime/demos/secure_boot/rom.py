# SPDX-License-Identifier: Apache-2.0
"""The SoC that boots, its ROM, which holds the public key, and the layout of its flash."""

from pathlib import Path

from coprime.demos.secure_boot.schemes import Scheme
from coprime.inputs.keys import MAX_RSA_BITS
from coprime.system.compiling import DEFAULT_FLAGS, compile_rom, read_sources
from coprime.system.soc import Soc

SIGNATURE_ROOM = MAX_RSA_BITS // 8
MAX_IMAGE_BYTES = 1 << 20

_SOURCES = Path(__file__).parent / "firmware"


def soc_for(scheme: Scheme) -> Soc:
    """The SoC around the scheme's core."""
    return Soc({"verifier": scheme.spec}, rom_bytes=16 << 10, ram_bytes=16 << 10)


def boot_rom(soc: Soc, scheme: Scheme) -> bytes:
    """The firmware. The scheme's constants become the arrays of `key.h`."""
    sources = read_sources(
        _SOURCES, "boot.h", "boot.c", "sha256.c", "montgomery.h", "montgomery.c", f"{scheme.name}.c"
    )
    arrays = (
        f"static const uint8_t {name}[] = {{{', '.join(map(str, data))}}};\n"
        for name, data in scheme.constants.items()
    )
    words = (max(map(len, scheme.constants.values())) + 3) // 4
    flags = [*DEFAULT_FLAGS, "-Werror", f"-DSIGNATURE_ROOM={SIGNATURE_ROOM}", f"-DMOST_WORDS={words}"]
    return compile_rom(soc, {**sources, "key.h": "".join(arrays)}, flags)


def flash_contents(image: bytes, signature: bytes) -> bytes:
    """`struct flash` of `firmware/boot.c`. A signature that no key could have is left out."""
    signature = signature if len(signature) <= SIGNATURE_ROOM else b""
    lengths = b"".join(len(each).to_bytes(4, "little") for each in (image, signature))
    return lengths + signature.ljust(SIGNATURE_ROOM, b"\0") + image
