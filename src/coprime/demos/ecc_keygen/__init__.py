# SPDX-License-Identifier: Apache-2.0
"""Public keys on binary elliptic curves, with every field division made on a simulated core."""

from coprime.demos.ecc_keygen.curves import CURVES, Curve, curve_named
from coprime.demos.ecc_keygen.keygen import PublicKey, check_secret, public_key

__all__ = ["CURVES", "Curve", "PublicKey", "check_secret", "curve_named", "public_key"]
