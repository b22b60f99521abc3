# SPDX-License-Identifier: Apache-2.0
"""Well-known moduli, and the stand-in that is used when none is given."""

from math import isqrt

NAMED = {
    "bn254": 0x30644E72E131A029B85045B68181585D97816A916871CA8D3C208C16D87CFD47,
    "bn254-r": 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
    "bls12-381": int(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab", 16
    ),
    "bls12-381-r": 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001,
    "bls12-377": int(
        "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001", 16
    ),
    "secp256k1": 2**256 - 2**32 - 977,
    "p256": 2**256 - 2**224 + 2**192 + 2**96 - 1,
    "p384": 2**384 - 2**128 - 2**96 + 2**32 - 1,
    "curve25519": 2**255 - 19,
    "babybear": 15 * 2**27 + 1,
    "mersenne31": 2**31 - 1,
    "goldilocks": 2**64 - 2**32 + 1,
    # The modulus of the VDF Alliance's FPGA contest, as Supranational publishes it in vdf-fpga.
    "vdf1024": int(
        "b0ad4555c1ee34c8cb0577d7105a475171760330d577a0777ddcb955b302ad08"
        "03487d78ca267e8e9f5e3f46e35e10ca641a27e622b2d04bb09f3f5e3ad274b1"
        "744f34aeaf90fd45129a02a298dbc430f404f9988c862d10b58c91faba2aa292"
        "2f079229b0c8f88d86bfe6def7d026294ed9dee2504b5d30466f7b0488e2666b",
        16,
    ),
}
"""The fields of curves and of proof systems. Names that end in -r are the order of a curve's group."""


def stand_in(bits: int) -> int:
    """An odd modulus with no structure that would make a core smaller: the leading bits of the root of 2."""
    return isqrt(1 << (2 * bits - 1)) | 1
