# SPDX-License-Identifier: Apache-2.0
"""ECDSA signatures from a simulated core, with the nonces of RFC 6979."""

from coprime.errors import InputError
from coprime.model.frames import Status
from coprime.schemes.ecdsa import leftmost_bits, nonces
from coprime.sim import Result, Simulator


def sign(core: Simulator, order: int, secret: int, digest: bytes, hash_name: str) -> Result:
    """The core's answer for the first nonce that makes neither r nor s zero."""
    if not 0 < secret < order:
        raise InputError("the private key is not from 1 to order - 1")
    z = leftmost_bits(digest, order)
    runs = (core.run(command="sign", d=secret, k=k, z=z) for k in nonces(order, secret, digest, hash_name))
    return next(run for run in runs if run.status != Status.BAD_OPERAND)
