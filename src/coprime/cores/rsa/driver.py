# SPDX-License-Identifier: Apache-2.0
"""The RSA core's C driver: its commands, and the library's signatures over them."""

from collections.abc import Sequence
from pathlib import Path

from coprime.model.calls import Driver, call_of
from coprime.model.commands import Command
from coprime.model.frames import ceil_div


def driver_of(commands: Sequence[Command], bits: int) -> Driver:
    """For a core whose moduli have up to `bits` bits."""
    return Driver(
        [call_of(command) for command in commands],
        Path(__file__).with_name("c"),
        headers=["rsa.h"],
        sources=["rsa.c"],
        constants={
            "CP_MODULUS_BITS": bits,
            "CP_MOST_MODULUS_BYTES": ceil_div(bits, 8),
            "CP_CAN_SIGN": int(any(command.name == "private" for command in commands)),
        },
        offers="cp_rsa_offers",
    )
