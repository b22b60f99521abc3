# SPDX-License-Identifier: Apache-2.0
"""What the two RSA demos share: fitting a core to a key, the throwaway key and the report."""

import argparse
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict
from io import BytesIO
from typing import Any, BinaryIO

from cryptography.hazmat.primitives.asymmetric import rsa

from coprime.cores.rns import Rns
from coprime.demos.rsa.padding import HASHES, PADDINGS, Scheme
from coprime.demos.rsa.signatures import Wishes
from coprime.errors import InputError
from coprime.inputs.arguments import spec_from_args, whole_number
from coprime.inputs.rsa_key import RsaKey
from coprime.inputs.text import open_binary
from coprime.output import notice
from coprime.sim import Result

SAMPLE_MESSAGE = b"coprime"
_SMALLEST_NEW_KEY = 1024  # The `cryptography` package makes none smaller.


def add_scheme_options(parser: argparse.ArgumentParser, otherwise: str) -> None:
    """Add the flags that insist on a hash, a padding or a salt."""
    parser.add_argument("--hash", type=_hash_name, choices=HASHES, help=f"default: {otherwise}")
    parser.add_argument("--padding", type=str.lower, choices=PADDINGS, help=f"default: {otherwise}")
    parser.add_argument("--salt-length", metavar="BYTES", type=whole_number, help="for PSS")


def _hash_name(text: str) -> str:
    return text.lower().replace("sha-", "sha").replace("-", "_").replace("/", "_")


def wishes_of(args: argparse.Namespace) -> Wishes:
    """What those flags ask for."""
    return Wishes(args.padding, args.hash, args.salt_length)


def warn_of_sha1(scheme: Scheme | None) -> None:
    """SHA-1 is taken, since old signatures use it, but never in silence."""
    if scheme and scheme.hash == "sha1":
        notice("warning: SHA-1 is broken: two messages can be made that share one signature")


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


def message_of(args: argparse.Namespace) -> AbstractContextManager[BinaryIO]:
    """The file of `--message`, or the sample."""
    return BytesIO(SAMPLE_MESSAGE) if args.message is None else open_binary(args.message)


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
