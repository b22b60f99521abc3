# SPDX-License-Identifier: Apache-2.0
"""Elliptic curves: scalar multiplication, ECDSA and X25519."""

from coprime.cores.ecc.spec import Ecc

__all__ = ["Ecc"]
