# SPDX-License-Identifier: Apache-2.0
"""Derive a shared secret by ECDH or X25519 on a simulated core."""

import argparse
import sys
from pathlib import Path

from coprime.demos.curves import keys
from coprime.demos.files import check_output, files_given
from coprime.errors import InputError
from coprime.inputs.arguments import output_path
from coprime.output import emit, progress
from coprime.sim import Result, Simulator
from coprime.storage import write_atomically

_X25519_BASE = 9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the demo's options."""
    parser.add_argument("--key", metavar="FILE", help="your private key; default: two throwaway keys")
    parser.add_argument("--peer", metavar="FILE", help="the other party's key, certificate or bare point")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=output_path,
        help="for the raw secret, readable by you alone; default: print it as hex",
    )
    keys.add_core_options(parser)
    parser.epilog = "Here --curve defaults to the key's. Pass the secret through a key derivation before use."


def main(args: argparse.Namespace) -> int:
    """0, once the secret is derived and checked."""
    if args.output:
        check_output(Path(args.output), {"--key": args.key, "--peer": args.peer})
    peer = None
    if files_given(args, "key", "peer"):
        key = keys.read_private_key(args.key)
        peer = keys.read_public_key(args.peer, key.curve)
        if peer.curve != key.curve:
            raise InputError(f"--key is on {key.curve} and --peer on {peer.curve}; they must share a curve")
    else:
        key = keys.throwaway_key(keys.asked_curve(args) or "p256")
    with Simulator(keys.core_for(args, key.curve), args.simulator) as core, progress("Deriving"):
        secret, run = _exchange(core, key, peer or _public(core, keys.throwaway_key(key.curve)))
    if args.output:
        write_atomically(args.output, secret, private=True)
    summary = f"Derived and checked a secret of {len(secret)} bytes ({key.curve}; {run.cycles:,} cycles)."
    if args.json:
        shown = {} if args.output else {"secret": f"0x{secret.hex()}"}
        emit({**shown, "curve": key.curve, "cycles": run.cycles, "total_cycles": run.total_cycles})
    elif args.output:
        print(f"{summary} It is in {args.output}.")
    else:
        print(summary, file=sys.stderr)
        print(secret.hex())
    return 0


def _public(core: Simulator, key: keys.PrivateKey) -> keys.PublicKey:
    if key.curve == "x25519":
        return keys.PublicKey(key.curve, core.run(k=key.secret, u=_X25519_BASE)["r"])
    point = core.run(command="base", k=key.secret)
    return keys.PublicKey(key.curve, point["rx"], point["ry"])


def _exchange(core: Simulator, key: keys.PrivateKey, peer: keys.PublicKey) -> tuple[bytes, Result]:
    size = keys.field_bytes(key.curve)
    if key.curve == "x25519":
        run = core.run(k=key.secret, u=peer.x)
        if not run["r"]:
            raise InputError("--peer is a point of small order, which makes the secret zero")
        return run["r"].to_bytes(size, "little"), run
    run = core.run(command="mul", k=key.secret, x=peer.x, y=peer.y)
    if not run.ok:
        raise InputError(f"--peer holds a point that is not on {key.curve}")
    return run["rx"].to_bytes(size), run
