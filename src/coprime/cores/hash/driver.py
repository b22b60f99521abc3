# SPDX-License-Identifier: Apache-2.0
"""The hash core's C driver: its commands, and the library's hashes and HMAC over them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from coprime.cores.hash.plan import FAMILIES
from coprime.model.calls import Driver, call_of
from coprime.model.commands import Command


def driver_of(commands: Sequence[Command], families: Collection[str]) -> Driver:
    """For a core that has these families."""
    return Driver(
        [call_of(command) for command in commands],
        Path(__file__).with_name("c"),
        headers=["hashing.h"],
        sources=["hash.c"],
        constants={f"CP_HAS_{each.upper()}": int(each in families) for each in FAMILIES},
        offers="cp_hash_offers",
    )
