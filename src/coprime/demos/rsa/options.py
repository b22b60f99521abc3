# SPDX-License-Identifier: Apache-2.0
"""What the two RSA demos share: fitting a core to a key, the throwaway key and the report."""

import argparse
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from cryptography.hazmat.primitives.asymmetric import rsa

from coprime.cores.rns import Rns
from coprime.cores.rsa import Rsa
from coprime.demos.hashes import hash_name
from coprime.demos.rsa.signatures import Wishes
from coprime.errors import InputError
from coprime.inputs.arguments import (
    add_option_flags,
    add_spec_options,
    config_from_args,
    flags_from_args,
    options_by_name,
    spec_from_args,
    whole_number,
)
from coprime.schemes.hashes import HASHES
from coprime.schemes.pkcs1 import PADDINGS, Scheme
from coprime.schemes.rsa_key import RsaKey
from coprime.sim import Result

_SMALLEST_NEW_KEY = 1024  # The `cryptography` package makes none smaller.


def add_scheme_options(parser: argparse.ArgumentParser, otherwise: str) -> None:
    """Add the flags that insist on a hash, a padding or a salt."""
    parser.add_argument("--hash", type=hash_name, choices=HASHES, help=f"default: {otherwise}")
    parser.add_argument("--padding", type=str.lower, choices=PADDINGS, help=f"default: {otherwise}")
    parser.add_argument("--salt-length", metavar="BYTES", type=whole_number, help="for PSS")


def wishes_of(args: argparse.Namespace) -> Wishes:
    """What those flags ask for."""
    return Wishes(args.padding, args.hash, args.salt_length)


def add_core_options(parser: argparse.ArgumentParser, skip: Collection[str]) -> None:
    """Add the options of both cores."""
    add_spec_options(parser, Rsa, skip)
    title = f"rns options. Any of them, or one of its presets ({', '.join(Rns.all_presets())}), selects it"
    add_option_flags(parser.add_argument_group(title).add_argument, Rns, ("bits", "op", *skip))
    parser.epilog = "Here --bits defaults to the key's size."


def throwaway_key(args: argparse.Namespace, default_bits: int) -> rsa.RSAPrivateKey:
    """A new key as large as the core that the options ask for. It never leaves memory."""
    bits = _spec(args, default_bits, signing=False).bits
    if bits < _SMALLEST_NEW_KEY:
        raise InputError(
            f"a throwaway key has at least {_SMALLEST_NEW_KEY:,} bits; raise --bits or give --key"
        )
    return rsa.generate_private_key(public_exponent=65537, key_size=bits)


def core_for(args: argparse.Namespace, key: RsaKey, *, signing: bool) -> Rsa | Rns:
    """The core that the options ask for, by default just large enough for the key."""
    spec = _spec(args, max(key.bits, 512), signing)
    if spec.bits < key.bits:
        raise InputError(f"the key has {key.bits:,} bits and the core takes {spec.bits:,}; raise --bits")
    if signing and isinstance(spec, Rsa) and spec.public_only:
        raise InputError("a core that is built with --public-only cannot sign; choose another preset")
    if isinstance(spec, Rsa) and key.n % 2 == 0:
        raise InputError("the key's modulus is even, so it is not an RSA key")
    spec.accept({"n": key.n, "x": 0, "e": key.e})
    return spec


def _spec(args: argparse.Namespace, bits: int, signing: bool) -> Rsa | Rns:
    config = config_from_args(args, Rsa, Rns)
    given = config.options.keys() | flags_from_args(args).keys()
    preset = (args.preset or config.preset or "").lower()
    own = options_by_name(Rns).keys() - Rsa.model_fields.keys()
    if config.core == Rns.core or preset in Rns.all_presets() or given & own:
        fixed = {"op": "exp", "timing": "constant" if signing else None}
        return spec_from_args(args, Rns, {"bits": bits, "timing": "variable"}, fixed)
    return spec_from_args(args, Rsa, {"bits": bits})


def figures(
    spec: Rsa | Rns, key: RsaKey, command: str, scheme: Scheme | None, run: Result | None
) -> dict[str, Any]:
    """The fields that both demos print with `--json`."""
    return {
        "key_bits": key.bits,
        **(asdict(scheme) if scheme else dict.fromkeys(asdict(Scheme()))),
        "core": spec.core,
        "arch": spec.arch_name() or spec.core,
        "command": command if spec.names_commands else "exp",
        "bits": spec.bits,
        "timing": "constant" if spec.command(command).constant_time else "variable",
        "cycles": run.cycles if run else None,
        "total_cycles": run.total_cycles if run else None,
    }


def in_words(report: Mapping[str, Any]) -> str:
    """The same for people."""
    core = f"the {report['arch']} core in {report['timing']} time"
    return f"RSA-{report['key_bits']}, {report['cycles']:,} cycles on {core}"
