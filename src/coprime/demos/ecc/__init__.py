"""Public keys on binary elliptic curves, with every field division made on a simulated core."""

from coprime.demos.ecc.curves import CURVES, Curve, curve_named
from coprime.demos.ecc.keygen import PublicKey, check_secret, public_key

__all__ = ["CURVES", "Curve", "PublicKey", "check_secret", "curve_named", "public_key"]
