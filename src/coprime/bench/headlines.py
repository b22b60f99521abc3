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
    "xgcd": (
        Job(
            "6,479-bit extended GCD, constant time",
            (
                "divstep-falcon1024-lean",
                "divstep-falcon1024-fast",
                "felix-6479-256-constant",
                "GMP 6479-bit mpn_sec_invert",
                "GMP 6479-bit gcdext, variable time",
            ),
            published=("felix-6479-256-constant",),
        ),
        Job(
            "256-bit inverse",
            ("divstep-inverse256", "GMP 256-bit mpn_sec_invert", "GMP 256-bit gcdext, variable time"),
            (peers.CRYPTECH_INVERTOR, peers.ZCASH_INVERTER),
        ),
    ),
    "modmul": (
        Job(
            "256-bit product, one a cycle",
            ("bn254", "256-folds1-cyclonev"),
            (peers.ZCASH_BARRETT,),
            ("256-folds1-cyclonev",),
        ),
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
        Job("2,048-bit exponentiation, constant time", ("rsa2048-lean", "ring-2048-8-exp")),
        Job(
            "2,048-bit product",
            ("lean-2048-mul", "ring-2048-8-osbe"),
            (peers.FIOS_2048,),
            ("ring-2048-8-osbe",),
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
        "GF(2^163) division: b163-fast against two steps a cycle", "gfdiv/b163-fast", "gfdiv/m163-digit2"
    ),
)
