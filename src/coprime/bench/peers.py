# SPDX-License-Identifier: Apache-2.0
"""Other people's open cores, with where each figure comes from. They are quoted, not measured by a run."""

from collections.abc import Mapping
from dataclasses import dataclass

_OUR_FLOW = "Its RTL, through Yosys 0.70 for xc7 and an RTL simulator"


@dataclass(frozen=True)
class Peer:
    """Figures under the names of ours. One that is missing was not given or not measured."""

    name: str
    method: str
    figures: Mapping[str, float]


CRYPTECH_INVERTOR = Peer("CrypTech `modular_invertor`", _OUR_FLOW, {"lut": 950, "cycles": 47_129})
ZCASH_INVERTER = Peer(
    "zcash-fpga `bin_inv`, variable time", f"{_OUR_FLOW}; routed on ECP5", {"cost": 2.8e6, "fmax_mhz": 46}
)
ZCASH_BARRETT = Peer(
    "zcash-fpga Barrett multiplier",
    f"{_OUR_FLOW}, after widening a signal that was too narrow",
    {"elut": 184_000, "dsp": 404},
)
_FIOS = "Noyez, FIOS_DSP_MM: the Montgomery product alone", "Its RESULTS file: Vivado, UltraScale+"
FIOS_2048 = Peer(*_FIOS, {"lut": 2763, "dsp": 28, "cycles": 1326})
FIOS_4096 = Peer(*_FIOS, {"lut": 5350, "dsp": 55, "cycles": 2657})
CRYPTECH_MODEXP = Peer("CrypTech ModExpA7", _OUR_FLOW, {"dsp": 42, "cycles": 3_957_565})
VEXRISCV_RSA = Peer("Plain C on VexRiscv (rv32im)", "A simulated RISC-V system", {"cycles": 1_989_585})
CRYPTECH_ECDSA = Peer("CrypTech ecdsa256", _OUR_FLOW, {"lut": 6159, "dsp": 35, "cycles": 1_124_159})
ANTIKERNEL_X25519 = Peer(
    "antikernel-ipcores X25519", "Its source: Artix-7", {"lut": 9183, "dsp": 32, "cycles": 572_132}
)
MERT_KYBER = Peer(
    "Mert, kyber-polmul-hw, 4 units",
    "Area: its RTL through Yosys 0.70 for xc7. Cycles: as published",
    {"lut": 3141, "dsp": 4, "cycles": 937},
)


def otbn(cycles: int) -> Peer:
    """OpenTitan's big-number processor on one job."""
    return Peer("OpenTitan OTBN", "Its manual. It is an ASIC, so it has no area here", {"cycles": cycles})


def caliptra(cycles: int) -> Peer:
    """Caliptra's curve engine on one job."""
    return Peer("Caliptra", "Its specification. It is an ASIC, so it has no area here", {"cycles": cycles})
