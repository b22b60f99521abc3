# SPDX-License-Identifier: Apache-2.0
"""What the two RSA demos share: fitting a core to a key, the throwaway key and the report."""

import argparse
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from cryptography.hazmat.primitives.asymmetric import rsa

from coprime.cores.rns import Rns
from coprime.demos.hashes import HASHES, hash_name
from coprime.demos.rsa.padding import PADDINGS, Scheme
from coprime.demos.rsa.signatures import Wishes
from coprime.errors import InputError
from coprime.inputs.arguments import spec_from_args, whole_number
from coprime.inputs.rsa_key import RsaKey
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


def throwaway_key(args: argparse.Namespace, default_bits: int) -> rsa.RSAPrivateKey:
    """A new key as large as the core that the options ask for. It never leaves memory."""
    bits = spec_from_args(args, Rns, {"bits": default_bits}, {"op": "exp"}).bits
    if bits < _SMALLEST_NEW_KEY:
        raise InputError(
            f"a throwaway key has at least {_SMALLEST_NEW_KEY:,} bits; raise --bits or give --key"
        )
    return rsa.generate_private_key(public_exponent=65537, key_size=bits)


def core_for(
    args: argparse.Namespace, key: RsaKey, defaults: Mapping[str, Any], fixed: Mapping[str, Any]
) -> Rns:
    """The core that the options ask for, by default just large enough for the key."""
    bits = key.bits
    spec = spec_from_args(args, Rns, {"bits": max(bits, 512), **defaults}, {"op": "exp", **fixed})
    if spec.bits < bits:
        raise InputError(f"the key has {bits:,} bits and the core takes {spec.bits:,}; raise --bits")
    spec.accept({"n": key.n, "x": 0, "e": key.e})
    return spec


def figures(spec: Rns, key: RsaKey, scheme: Scheme | None, run: Result | None) -> dict[str, Any]:
    """The fields that both demos print with `--json`."""
    return {
        "key_bits": key.bits,
        **(asdict(scheme) if scheme else dict.fromkeys(asdict(Scheme()))),
        "arch": spec.arch_name(),
        "bits": spec.bits,
        "timing": spec.timing,
        "cycles": run.cycles if run else None,
        "total_cycles": run.total_cycles if run else None,
    }


def in_words(spec: Rns, key: RsaKey, run: Result) -> str:
    """The same for people."""
    core = f"the {spec.arch_name()} core in {spec.timing} time"
    return f"RSA-{key.bits}, {run.cycles:,} cycles on {core}"
