# SPDX-License-Identifier: Apache-2.0
"""The comparisons that the overview plot draws: each newer design against the paper's, in one flow."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Headline:
    """A figure, lower being better, of one case over that of its baseline."""

    label: str
    core: str
    case: str
    baseline: str
    figure: str


HEADLINES: tuple[Headline, ...] = (
    Headline(
        "Extended GCD, 6,479 bits, constant time: divsteps against FELIX, in elut x cycles",
        "xgcd",
        "divstep-falcon1024-lean",
        "felix-6479-256-constant",
        "cost",
    ),
    Headline(
        "Polynomial product, Falcon-512: the NTT against SCOPE-I, in elut x cycles",
        "polymul",
        "ntt-falcon512-lean",
        "scope1-falcon512-xc7",
        "cost",
    ),
    Headline(
        "RNS multiplication, 2,048 bits: lean against the ring, in DSP x cycles",
        "rns",
        "rsa2048-lean",
        "ring-2048-8-osbe",
        "dsp_chained_cycles",
    ),
    Headline(
        "GF(2^163) division: b163-fast against two steps a cycle, in routed time",
        "gfdiv",
        "b163-fast",
        "m163-digit2",
        "time_us",
    ),
)
