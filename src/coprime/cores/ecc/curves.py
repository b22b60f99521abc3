# SPDX-License-Identifier: Apache-2.0
"""The named curves, with the figures of NIST SP 800-186, SEC 2, RFC 5639, RFC 7748 and RFC 8032."""

from dataclasses import dataclass

from coprime.cores.ecc.domain import Domain
from coprime.schemes import eddsa

P25519 = eddsa.P
A25519 = 486662
"""Curve25519 is v^2 = u^3 + A u^2 + u."""


@dataclass(frozen=True)
class Curve:
    """What the hardware must know of a curve."""

    name: str
    p: int
    order: int
    """p again where there is no arithmetic modulo an order."""
    domain: Domain | None = None
    """The equation and the base point of a short Weierstrass curve."""

    @classmethod
    def of(cls, name: str, domain: Domain) -> "Curve":
        return cls(name, domain.p, domain.order, domain)

    @property
    def code(self) -> int:
        """What names it in a frame's first beat, in every build that has several curves."""
        return list(CURVES).index(self.name) + 1

    @property
    def bits(self) -> int:
        return max(self.p, self.order).bit_length()

    @property
    def words(self) -> int:
        """The beats of an operand."""
        return -(-self.bits // 32)


def _hex(*parts: str) -> int:
    return int("".join(parts), 16)


NAMED = {
    "p256": Domain(
        p=2**256 - 2**224 + 2**192 + 2**96 - 1,
        a=-3,
        b=0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
        order=0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
        gx=0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
        gy=0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
    ),
    "p384": Domain(
        p=2**384 - 2**128 - 2**96 + 2**32 - 1,
        a=-3,
        b=_hex(
            "B3312FA7E23EE7E4988E056BE3F82D19181D9C6EFE814112",
            "0314088F5013875AC656398D8A2ED19D2A85C8EDD3EC2AEF",
        ),
        order=_hex(
            "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF",
            "C7634D81F4372DDF581A0DB248B0A77AECEC196ACCC52973",
        ),
        gx=_hex(
            "AA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B98",
            "59F741E082542A385502F25DBF55296C3A545E3872760AB7",
        ),
        gy=_hex(
            "3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147C",
            "E9DA3113B5F0B8C00A60B1CE1D7E819D7A431D7C90EA0E5F",
        ),
    ),
    "p521": Domain(
        p=2**521 - 1,
        a=-3,
        b=_hex(
            "51953EB9618E1C9A1F929A21A0B68540EEA2DA725B99B315F3B8B489918EF109E1",
            "56193951EC7E937B1652C0BD3BB1BF073573DF883D2C34F1EF451FD46B503F00",
        ),
        order=_hex(
            "1FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF",
            "A51868783BF2F966B7FCC0148F709A5D03BB5C9B8899C47AEBB6FB71E91386409",
        ),
        gx=_hex(
            "C6858E06B70404E9CD9E3ECB662395B4429C648139053FB521F828AF606B4D3DBA",
            "A14B5E77EFE75928FE1DC127A2FFA8DE3348B3C1856A429BF97E7E31C2E5BD66",
        ),
        gy=_hex(
            "11839296A789A3BC0045C8A5FB42C7D1BD998F54449579B446817AFBD17273E662",
            "C97EE72995EF42640C550B9013FAD0761353C7086A272C24088BE94769FD16650",
        ),
    ),
    "secp256k1": Domain(
        p=2**256 - 2**32 - 977,
        a=0,
        b=7,
        order=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141,
        gx=0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,
        gy=0x483ADA7726A3C4655DA4FBFC0E1108A8FD17B448A68554199C47D08FFB10D4B8,
    ),
    "brainpoolp256r1": Domain(
        p=0xA9FB57DBA1EEA9BC3E660A909D838D726E3BF623D52620282013481D1F6E5377,
        a=0x7D5A0975FC2C3057EEF67530417AFFE7FB8055C126DC5C6CE94A4B44F330B5D9,
        b=0x26DC5C6CE94A4B44F330B5D9BBD77CBF958416295CF7E1CE6BCCDC18FF8C07B6,
        order=0xA9FB57DBA1EEA9BC3E660A909D838D718C397AA3B561A6F7901E0E82974856A7,
        gx=0x8BD2AEB9CB7E57CB2C4B482FFC81B7AFB9DE27E1E3BD23C23A4453BD9ACE3262,
        gy=0x547EF835C3DAC4FD97F8461A14611DC9C27745132DED8E545C1D54C72F046997,
    ),
}

CURVES = {
    **{name: Curve.of(name, domain) for name, domain in NAMED.items()},
    "x25519": Curve("x25519", P25519, P25519),
    "ed25519": Curve("ed25519", P25519, eddsa.ORDER),
}
"""In the order of their codes, which frames rely on: add a new one at the end."""

_ALIASES = {"secp256r1": "p256", "prime256v1": "p256", "secp384r1": "p384", "secp521r1": "p521"}


def plain_name(name: object) -> object:
    """Our name for a curve that is written as NIST, SEC or OpenSSL write it, such as `P-256`."""
    if not isinstance(name, str):
        return name
    plain = name.strip().lower().replace("-", "")
    return _ALIASES.get(plain, plain)
