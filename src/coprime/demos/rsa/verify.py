# SPDX-License-Identifier: Apache-2.0
"""Verify an RSA signature (PKCS#1 v1.5, SHA-256) on the simulated rns core."""

import argparse
import hashlib

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding

from coprime.cores.rns import Rns
from coprime.demos.rsa import files as rsa_files
from coprime.demos.rsa import options as rsa_options
from coprime.demos.rsa import signatures as rsa
from coprime.inputs.arguments import add_spec_options
from coprime.output import emit, progress
from coprime.sim import Simulator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the demo's options."""
    parser.add_argument("--key", metavar="FILE", help="PEM or DER; default: a throwaway 2,048-bit key")
    parser.add_argument("--message", metavar="FILE", help="the signed file")
    parser.add_argument("--signature", metavar="FILE", help="as `openssl dgst -sha256 -sign` writes it")
    add_spec_options(parser, Rns, skip=("op",))
    parser.epilog = "Here --bits defaults to the key's size, and --timing to variable."


def main(args: argparse.Namespace) -> int:
    """0 if the signature is valid, else 1."""
    if rsa_options.files_given(args, "key", "message", "signature"):
        key = rsa_files.read_public_key(args.key)
        signature = rsa_files.read_signature(args.signature, key.size)
        digest = rsa_files.read_digest(args.message)
    else:
        signer = rsa_options.throwaway_key(args, 2048)
        key = rsa_files.private_key_of(signer).public
        signature = signer.sign(rsa_options.SAMPLE_MESSAGE, padding.PKCS1v15(), hashes.SHA256())
        digest = hashlib.sha256(rsa_options.SAMPLE_MESSAGE).digest()
    spec = rsa_options.core_for(args, key, defaults={"timing": "variable"}, fixed={})
    with Simulator(spec, args.simulator) as core, progress("Verifying"):
        verdict = rsa.verify(core, key, digest, signature)
    if args.json:
        emit({"valid": verdict.valid, "fault": verdict.fault, **rsa_options.figures(spec, key, verdict.run)})
    else:
        cost = f" ({rsa_options.in_words(spec, key, verdict.run)})" if verdict.run else ""
        print(f"The signature is {'valid' if verdict.valid else f'invalid: {verdict.fault}'}{cost}.")
    return 0 if verdict.valid else 1
