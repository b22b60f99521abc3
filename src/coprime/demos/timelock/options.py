# SPDX-License-Identifier: Apache-2.0
"""Choosing the core that squares: `modmul`, or `rsa` if any of its own options is given."""

import argparse

from coprime.cores.modmul import Modmul
from coprime.cores.rsa import Rsa
from coprime.errors import InputError, located
from coprime.inputs.arguments import (
    add_option_flags,
    add_spec_options,
    config_from_args,
    flags_from_args,
    layers_from_args,
    spec_from_args,
)
from coprime.model.numbers import parse_power_sum
from coprime.model.options import flag

# Each squaring waits for the last, so latency is all that counts, and folds only add to it.
_LOW_LATENCY = {"folds": 0, "no_backpressure": True}
_RSA_ALONE = Rsa.model_fields.keys() - Modmul.model_fields.keys()
_SMALLEST_RSA = 256
_NO_MODULUS = "--modulus is needed; give it, or a --preset of modmul"


def add_core_options(parser: argparse.ArgumentParser) -> None:
    """Add the options of both cores."""
    add_spec_options(parser, Modmul)
    title = f"rsa options. Any of them, or one of its presets ({', '.join(Rsa.all_presets())}), selects it"
    add_option_flags(parser.add_argument_group(title).add_argument, Rsa, Modmul.model_fields)


def core_and_modulus(args: argparse.Namespace) -> tuple[Modmul | Rsa, int]:
    """The core that the options ask for, and the puzzle's modulus."""
    config = config_from_args(args, Modmul, Rsa)
    given = {**config.options, **flags_from_args(args)}
    preset = (args.preset or config.preset or "").lower()
    if not (config.core == Rsa.core or preset in Rsa.all_presets() or given.keys() & _RSA_ALONE):
        if all(layer.get("modulus") is None for layer in layers_from_args(args, Modmul)):
            raise InputError(_NO_MODULUS)
        multiplier = spec_from_args(args, Modmul, defaults=_LOW_LATENCY)
        return multiplier, multiplier.modulus

    if preset:  # One of modmul's names a modulus and nothing else.
        given = {**(Rsa if preset in Rsa.all_presets() else Modmul).preset_options(preset), **given}
    if "modulus" not in given:
        raise InputError(_NO_MODULUS)
    with located("--modulus"):
        modulus = parse_power_sum(str(given.pop("modulus")))
    if others := given.keys() - Rsa.model_fields.keys():
        raise InputError(f"{flag(min(others))} is an option of modmul, and the others choose rsa")
    if modulus < 3 or modulus % 2 == 0:
        raise InputError("rsa needs an odd --modulus of at least 3; leave out its options to use modmul")
    spec = Rsa(**{"bits": max(modulus.bit_length(), _SMALLEST_RSA), **given})
    if modulus >> spec.bits:
        raise InputError(
            f"--modulus has {modulus.bit_length():,} bits and the core takes {spec.bits:,}; raise --bits"
        )
    return spec, modulus
