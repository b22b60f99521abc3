# SPDX-License-Identifier: Apache-2.0
"""What the two RSA demos share: fitting a core to a key, the throwaway key and the report."""

import argparse
from collections.abc import Mapping
from typing import Any

from cryptography.hazmat.primitives.asymmetric import rsa

from coprime.cores.rns import Rns
from coprime.demos.rsa.signatures import PublicKey
from coprime.errors import InputError
from coprime.inputs.arguments import spec_from_args
from coprime.sim import Result

SAMPLE_MESSAGE = b"coprime"
_SMALLEST_NEW_KEY = 1024  # The `cryptography` package makes none smaller.


def files_given(args: argparse.Namespace, *names: str) -> bool:
    """Whether these file options are all there. Some of them without the rest are refused."""
    paths = {f"--{name}": getattr(args, name) for name in names}
    missing = [flag for flag, path in paths.items() if path is None]
    if 0 < len(missing) < len(paths):
        raise InputError(
            f"{missing[0]} is missing; give all of {' '.join(paths)}, or none for a throwaway key"
        )
    if [*paths.values(), args.config].count("-") > 1:
        raise InputError("only one file can come from standard input")
    return not missing


def throwaway_key(args: argparse.Namespace, default_bits: int) -> rsa.RSAPrivateKey:
    """A new key as large as the core that the options ask for. It never leaves memory."""
    bits = spec_from_args(args, Rns, {"bits": default_bits}, {"op": "exp"}).bits
    if bits < _SMALLEST_NEW_KEY:
        raise InputError(
            f"a throwaway key has at least {_SMALLEST_NEW_KEY:,} bits; raise --bits or give --key"
        )
    return rsa.generate_private_key(public_exponent=65537, key_size=bits)


def core_for(
    args: argparse.Namespace, key: PublicKey, defaults: Mapping[str, Any], fixed: Mapping[str, Any]
) -> Rns:
    """The core that the options ask for, by default just large enough for the key."""
    bits = key.n.bit_length()
    spec = spec_from_args(args, Rns, {"bits": max(bits, 512), **defaults}, {"op": "exp", **fixed})
    if spec.bits < bits:
        raise InputError(f"the key has {bits:,} bits and the core takes {spec.bits:,}; raise --bits")
    spec.accept({"n": key.n, "x": 0, "e": key.e})
    return spec


def figures(spec: Rns, key: PublicKey, run: Result | None) -> dict[str, Any]:
    """The fields that both demos print with `--json`."""
    return {
        "key_bits": key.n.bit_length(),
        "arch": spec.arch_name(),
        "bits": spec.bits,
        "timing": spec.timing,
        "cycles": run.cycles if run else None,
        "total_cycles": run.total_cycles if run else None,
    }


def in_words(spec: Rns, key: PublicKey, run: Result) -> str:
    """The same for people."""
    core = f"the {spec.arch_name()} core in {spec.timing} time"
    return f"RSA-{key.n.bit_length()}, {run.cycles:,} cycles on {core}"
