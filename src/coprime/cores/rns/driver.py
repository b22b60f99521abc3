# SPDX-License-Identifier: Apache-2.0
"""The C driver of both architectures. Its caller gives plain numbers, whatever the frames hold."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from coprime.model.calls import Argument, Driver, call_of
from coprime.model.commands import Command
from coprime.model.frames import ceil_div

_TABLES = ("base_a", "base_b", "key_weights", "key_factors_a", "key_factors_b")


def driver_of(command: Command, bits: int, derived: Mapping[str, Any]) -> Driver:
    """`derived` is what the manifest gives a host, so the C needs nothing that another driver lacks."""
    inputs, outputs = (
        [Argument(each.name, "unsigned", each.meaning, bits) for each in side]
        for side in (command.operands, command.results)
    )
    slots = {slot.name: slot for slot in (*command.input_layout.slots, *command.output_layout.slots)}
    base, has_square = int(derived["A"], 16), "square_a" in slots
    constants = {
        "BUNDLE_KEY_CHANNELS": derived["channels"],
        "BUNDLE_KEY_HAS_SQUARE": int(has_square),
        "CP_MODULUS_BITS": bits,
        "CP_RESIDUE_BITS": slots["key_a"].width,
        "CP_NUMBER_WORDS": base.bit_length() // 32 + 1,
        "CP_IS_POWER": int("e" in slots),
        **{f"cp_{name}": derived[name] for name in _TABLES if name in derived},
        **({"cp_base_squared": (base**2).to_bytes(ceil_div(base.bit_length(), 4))} if has_square else {}),
    }
    return Driver(
        [replace(call_of(command), inputs=inputs, outputs=outputs, is_hand_written=True)],
        Path(__file__).with_name("c"),
        headers=["rns.h"],
        sources=["ring.c" if "z_a" in slots else "lean.c"],
        constants=constants,
    )
