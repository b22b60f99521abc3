# SPDX-License-Identifier: Apache-2.0
"""Verify ML-DSA with every transform and product on a simulated core; the host hashes, samples and packs."""

import argparse
import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm

from coprime.demos.lattice.core import Core, add_core_options
from coprime.demos.lattice.trials import Trial, run_trials, trials_of
from coprime.errors import InputError, ToolError
from coprime.inputs.acvp import AcvpCase, read_cases
from coprime.schemes.ml_dsa import MU_BYTES, PARAMETER_SETS, representative

_HASH_OID = bytes.fromhex("06096086480165030402")  # 2.16.840.1.101.3.4.2 in DER, less the last arc.
_HASHES: Mapping[str, tuple[int, Callable[[bytes], bytes]]] = {
    "SHA2-256": (1, lambda data: hashlib.sha256(data).digest()),
    "SHA2-384": (2, lambda data: hashlib.sha384(data).digest()),
    "SHA2-512": (3, lambda data: hashlib.sha512(data).digest()),
    "SHA2-224": (4, lambda data: hashlib.sha224(data).digest()),
    "SHA2-512/224": (5, lambda data: hashlib.new("sha512_224", data).digest()),
    "SHA2-512/256": (6, lambda data: hashlib.new("sha512_256", data).digest()),
    "SHA3-224": (7, lambda data: hashlib.sha3_224(data).digest()),
    "SHA3-256": (8, lambda data: hashlib.sha3_256(data).digest()),
    "SHA3-384": (9, lambda data: hashlib.sha3_384(data).digest()),
    "SHA3-512": (10, lambda data: hashlib.sha3_512(data).digest()),
    "SHAKE-128": (11, lambda data: hashlib.shake_128(data).digest(32)),
    "SHAKE-256": (12, lambda data: hashlib.shake_256(data).digest(64)),
}
"""The last arc of each hash's identifier, and the hash."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--input",
        metavar="FILE",
        action="append",
        help="NIST's ACVP file for sigVer; repeat it for the answers. Default: a fresh signature",
    )
    add_core_options(parser)


def main(args: argparse.Namespace) -> int:
    cases = [_example()] if args.input is None else read_cases(args.input, "ML-DSA", ["sigVer"])
    return run_trials(args, "ml-dsa", trials_of(cases, _trial))


def _example() -> AcvpCase:
    """Signed by OpenSSL, through `cryptography`, whose oldest allowed versions have no ML-DSA."""
    try:
        from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey

        key, message = MLDSA65PrivateKey.generate(), b"coprime"
    except (ImportError, UnsupportedAlgorithm):
        raise ToolError(
            "this version of cryptography cannot sign a sample; pip install -U cryptography, or give --input"
        ) from None
    fields = {
        "mode": "sigVer",
        "parameterSet": "ML-DSA-65",
        "signatureInterface": "external",
        "pk": key.public_key().public_bytes_raw().hex(),
        "message": message.hex(),
        "signature": key.sign(message).hex(),
        "testPassed": True,
    }
    return AcvpCase("a fresh signature", 1, fields)


def _trial(case: AcvpCase) -> Trial:
    dsa, function = case.choice("parameterSet", PARAMETER_SETS), case.choice("mode", {"sigVer": "sigVer"})
    pk, signature, expected = case.data("pk"), case.data("signature"), case.truth("testPassed")
    mu = case.data("mu", MU_BYTES) if case.fields.get("externalMu") else representative(pk, _message(case))

    def run(core: Core) -> Mapping[str, Any]:
        fault = dsa.fault_in(core, pk, mu, signature)
        return {"passed": expected == (not fault), "valid": not fault, **({"reason": fault} if fault else {})}

    return Trial(case.where, case.number, dsa.name, function, (dsa.rows, dsa.columns + 1), run)


def _message(case: AcvpCase) -> bytes:
    """M' of Algorithms 3 and 5. A file that names no interface tests the internal one, which takes M'."""
    message = case.data("message")
    if not case.choice("signatureInterface", {"internal": False, "external": True}, "internal"):
        return message
    context = case.data("context") if "context" in case.fields else b""
    if len(context) > 255:
        raise InputError(f"context has {len(context):,} bytes, but may have 255 at most")
    is_hashed = case.choice("preHash", {"pure": False, "preHash": True}, "pure")
    if is_hashed:
        arc, digest = case.choice("hashAlg", _HASHES)
        message = _HASH_OID + bytes([arc]) + digest(message)
    return bytes([is_hashed, len(context)]) + context + message
