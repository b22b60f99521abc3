# SPDX-License-Identifier: Apache-2.0
"""Elliptic curves: scalar multiplication, ECDSA, X25519 and Ed25519."""

from coprime.cores.ecc.spec import Ecc

__all__ = ["Ecc"]
