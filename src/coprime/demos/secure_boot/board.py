# SPDX-License-Identifier: Apache-2.0
"""What the gateware, the firmware and the simulation must agree on."""

from coprime.inputs.keys import MAX_RSA_BITS

TOP = "soc"
CORE_NAME = "verifier"
CLOCK_HZ = 50_000_000
CYCLES_A_BIT = 50
"""Of the UART."""
ROM_BYTES = 16 << 10
ROM_FILE = f"{TOP}_rom.init"
RAM_BYTES = 16 << 10
FLASH_BYTES = 2 << 20

SIGNATURE_ROOM = MAX_RSA_BITS // 8
MAX_IMAGE_BYTES = 1 << 20


def flash_contents(image: bytes, signature: bytes) -> bytes:
    """`struct flash` of `firmware/boot.c`. A signature that no key could have is left out."""
    signature = signature if len(signature) <= SIGNATURE_ROOM else b""
    lengths = b"".join(len(each).to_bytes(4, "little") for each in (image, signature))
    return lengths + signature.ljust(SIGNATURE_ROOM, b"\0") + image
