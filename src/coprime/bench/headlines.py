# SPDX-License-Identifier: Apache-2.0
"""What the first page of figures shows: whole jobs for each core, and the comparisons in its charts."""

from collections.abc import Mapping
from dataclasses import dataclass

from coprime.bench import peers
from coprime.bench.peers import Peer


@dataclass(frozen=True)
class Job:
    """Some lines of a core's short table."""

    title: str
    cases: tuple[str, ...]
    """By name; as `core/name` if it is another core's."""
    peers: tuple[Peer, ...] = ()
    published: tuple[str, ...] = ()
    """Those of the cases that are builds of a paper's design, to be shown above its figures."""


@dataclass(frozen=True)
class Comparison:
    """A bar of the charts: one case over its baseline, both doing the same job in the same flow."""

    label: str
    case: str
    baseline: str


JOBS: Mapping[str, tuple[Job, ...]] = {
    "rsa": (
        Job(
            "RSA-2048 signature (`private`)",
            ("rsa2048-private", "rns/rsa2048-lean", "rns/ring-2048-8-exp", "OpenSSL RSA-2048 sign"),
            (peers.otbn(18_900_000),),
        ),
        Job(
            "RSA-2048 verification (`public`)",
            ("rsa2048-public", "rsa2048-verify", "OpenSSL RSA-2048 verify"),
            (peers.otbn(132_028), peers.VEXRISCV_RSA),
        ),
        Job("RSA-3072 signature", ("rsa3072-private",)),
        Job("RSA-4096 signature", ("rsa4096-private", "OpenSSL RSA-4096 sign")),
        Job("1,024-bit exponentiation (`exp`)", ("rsa1024-exp",), (peers.CRYPTECH_MODEXP,)),
    ),
    "ecc": (
        Job("P-256 public key (`base`)", ("p256-base",), (peers.CRYPTECH_ECDSA,)),
        Job("P-256 ECDH (`mul`)", ("p256-mul", "p256-mul-4-lanes", "OpenSSL P-256 ECDH")),
        Job("P-256 `sign`", ("p256-sign", "OpenSSL P-256 sign"), (peers.otbn(704_126),)),
        Job("P-256 `verify`", ("p256-verify", "OpenSSL P-256 verify"), (peers.otbn(420_220),)),
        Job("P-384 `sign`", ("p384-sign", "OpenSSL P-384 sign"), (peers.caliptra(736_978),)),
        Job("P-384 `verify`", ("p384-verify", "OpenSSL P-384 verify"), (peers.caliptra(960_404),)),
        Job("X25519", ("x25519", "OpenSSL X25519"), (peers.ANTIKERNEL_X25519, peers.otbn(114_488))),
    ),
    "ntt": (
        Job(
            "ML-KEM-768 encapsulation's arithmetic: `matvec` 4 x 3, or 12 products",
            ("ml-kem-4x3-2-lanes", "ml-kem-4x3-8-lanes", "polymul/ntt-ml-kem-12-products"),
        ),
        Job(
            "ML-DSA-65 verification's arithmetic: `matvec` 6 x 6, or 36 products",
            ("ml-dsa-6x6-2-lanes", "polymul/ntt-ml-dsa-36-products"),
        ),
        Job("`forward`, 4,096 points", ("babybear-forward", "goldilocks-forward")),
        Job("`forward`, 8,192 points", ("fhe60-forward",)),
    ),
    "xgcd": (
        Job(
            "6,479-bit extended GCD, constant time",
            (
                "divstep-falcon1024-lean",
                "divstep-falcon1024-fast",
                "skew-falcon1024-best",
                "felix-6479-256-constant",
                "GMP 6479-bit mpn_sec_invert",
                "GMP 6479-bit gcdext, variable time",
            ),
            published=("felix-6479-256-constant",),
        ),
        Job(
            "256-bit inverse",
            (
                "divstep-inverse256",
                "skew-inverse256-fast",
                "GMP 256-bit mpn_sec_invert",
                "GMP 256-bit gcdext, variable time",
            ),
            (peers.CRYPTECH_INVERTOR, peers.ZCASH_INVERTER),
        ),
    ),
    "modmul": (
        Job(
            "256-bit product, one a cycle",
            ("bn254", "p256-40-dsp", "256-folds1-cyclonev"),
            (peers.ZCASH_BARRETT,),
            ("256-folds1-cyclonev",),
        ),
        Job("381-bit product, one a cycle", ("bls12-381",)),
        Job("2,048-bit product, one a cycle", ("2048-folds3-cyclonev",), published=("2048-folds3-cyclonev",)),
        Job("31- and 64-bit products, one a cycle", ("babybear", "goldilocks")),
    ),
    "polymul": (
        Job(
            "Falcon-512 product",
            ("ntt-falcon512-lean", "ntt-falcon512-fast", "scope1-falcon512-xc7"),
            published=("scope1-falcon512-xc7",),
        ),
        Job("ML-KEM product", ("ntt-ml-kem",), (peers.MERT_KYBER,)),
    ),
    "rns": (
        Job("RSA-2048 verification, less the host's constants", ("rsa2048-lean-verify",)),
        Job("2,048-bit exponentiation, constant time", ("rsa2048-lean", "ring-2048-8-exp")),
        Job(
            "2,048-bit product",
            ("lean-2048-mul", "ring-2048-8-osbe"),
            (peers.FIOS_2048,),
            ("ring-2048-8-osbe",),
        ),
        Job(
            "4,096-bit Montgomery product", ("ring-4096-16-osbe",), (peers.FIOS_4096,), ("ring-4096-16-osbe",)
        ),
    ),
    "gfdiv": (
        Job(
            "Division in GF(2^163)",
            ("b163-fast", "m163-digit2", "m163-digit1"),
            published=("m163-digit2", "m163-digit1"),
        ),
    ),
}

COMPARISONS = (
    Comparison(
        "Extended GCD, 6,479 bits, constant time: falcon1024-lean against FELIX",
        "xgcd/divstep-falcon1024-lean",
        "xgcd/felix-6479-256-constant",
    ),
    Comparison(
        "Extended GCD, 1,024 bits, constant time: compare1024 against FELIX",
        "xgcd/divstep-compare1024",
        "xgcd/felix-1024-32-constant",
    ),
    Comparison(
        "Polynomial product, Falcon-512: falcon512-lean against SCOPE-I",
        "polymul/ntt-falcon512-lean",
        "polymul/scope1-falcon512-xc7",
    ),
    Comparison(
        "Exponentiation, 2,048 bits: rsa2048-lean against the ring", "rns/rsa2048-lean", "rns/ring-2048-8-exp"
    ),
    Comparison(
        "Exponentiation, 2,048 bits: rsa2048 against the ring", "rsa/rsa2048-exp", "rns/ring-2048-8-exp"
    ),
    Comparison(
        "GF(2^163) division: b163-fast against two steps a cycle", "gfdiv/b163-fast", "gfdiv/m163-digit2"
    ),
)
