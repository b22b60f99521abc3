# SPDX-License-Identifier: Apache-2.0
"""The RNS ring: every row of the paper's Tables II and III, with OSBE beside KBE."""

from collections.abc import Mapping
from random import Random

from coprime.cores.rns.spec import Rns
from coprime.model.benchmark import (
    Case,
    Goal,
    Lab,
    Paper,
    at_least,
    at_most,
)

_SOURCE = (
    'Debelle, Tisserand and Bigou, "RNS Base Extension through Operand Scaling on FPGA for Large Integers"'
)
_TOOL = "Vivado 2025.2, Artix-7 xc7a200t-2"

# (bits, units, extension, moduli): cycles a multiplication, total cycles, MHz, LUT, FF, 36-kbit BRAM, DSP
_PUBLISHED = {
    (507, 4, "osbe", "generic"): (552, 749, 208, 692, 553, 6, 12),
    (507, 4, "kbe", "generic"): (544, 741, 204, 826, 638, 6, 12),
    (507, 4, "osbe", "pseudo-mersenne"): (552, 749, 204, 1574, 1088, 6, 16),
    (507, 4, "kbe", "pseudo-mersenne"): (544, 741, 167, 1651, 1009, 6, 16),
    (1024, 4, "osbe", "generic"): (2120, 2509, 208, 599, 614, 12, 12),
    (1024, 4, "kbe", "generic"): (2112, 2501, 204, 736, 625, 12, 12),
    (2048, 4, "osbe", "generic"): (7820, 8569, 208, 616, 587, 43, 12),
    (4096, 4, "osbe", "generic"): (30020, 31489, 208, 611, 797, 118, 12),
    (1024, 8, "osbe", "generic"): (1072, 1457, 204, 1114, 1003, 14, 24),
    (1024, 8, "kbe", "generic"): (1056, 1441, 200, 1283, 1096, 14, 24),
    (2048, 8, "osbe", "generic"): (4176, 4945, 204, 1181, 1155, 32, 24),
    (4096, 8, "osbe", "generic"): (15516, 17005, 204, 1178, 1279, 112, 24),
    (2048, 16, "osbe", "generic"): (2112, 2873, 208, 2229, 2101, 35, 48),
    (4096, 16, "osbe", "generic"): (8288, 9817, 208, 2270, 2535, 104, 48),
}
_LUT_TARGETS = {(507, 4): 1050, (1024, 4): 1050, (2048, 8): 1800, (4096, 16): 3400}


def chaining(spec: Rns) -> Rns:
    """The same core, built for variable-time `exp`."""
    return Rns.layered(spec.parameters(), {"op": "exp", "timing": "variable"})


def chained_cycles(spec: Rns, lab: Lab) -> Mapping[str, float]:
    """Cycles a multiplication in a chain, at the ports of `chaining(spec)`.

    Exponents 2^4, 2^8 and 2^9 - 1 differ by four squarings and then by eight multiplications by x. The
    figure is the dearer of the two kinds.
    """
    core = chaining(spec)
    n = core.bases.usable_modulus((1 << core.bits) - 1)
    x = Random(0).randrange(n)
    short, long, dense = (
        result.cycles
        for result in lab.simulate(core, [{"n": n, "x": x, "e": e} for e in (1 << 4, 1 << 8, 511)])
    )
    return {"chained_cycles": max((long - short) / 4, (dense - long) / 8)}


def _case(bits: int, units: int, extension: str, moduli: str) -> Case:
    chained, total, clock, lut, ff, bram, dsp = _PUBLISHED[bits, units, extension, moduli]
    is_target = (extension, moduli) == ("osbe", "generic") and (bits, units) in _LUT_TARGETS
    goals: tuple[Goal, ...] = ()
    if is_target:
        goals = (
            at_most("chained_cycles", chained),
            at_most("dsp", dsp),
            at_most("lut", _LUT_TARGETS[bits, units]),
        )
    is_routed = (bits, units) == (1024, 4)
    if is_routed and is_target:
        goals += (at_least("fmax_mhz", 90),)
    figures = {"chained_cycles": chained, "total_cycles": total, "fmax_mhz": clock, "lut": lut, "ff": ff}
    table = "II" if bits == 507 else "III"
    return Case(
        f"ring-{bits}-{units}-{extension}" + ("-pm" if moduli != "generic" else ""),
        Rns,
        {
            "arch": "ring",
            "op": "montmul",
            "bits": bits,
            "units": units,
            "extension": extension,
            "moduli": moduli,
        },
        route=is_routed,
        probe=chained_cycles,
        probed=chaining,
        paper=Paper(
            f"{_SOURCE}, Table {table} (its BRAM read as 36-kbit blocks)",
            _TOOL,
            {**figures, "bram18": 2 * bram, "dsp": dsp},
        ),
        goals=goals,
        quick=is_target and bits == 507,
    )


CASES = [
    *(_case(*configuration) for configuration in _PUBLISHED),
    # Not in the paper: the whole job that `rsa2048-lean` does.
    Case("ring-2048-8-exp", Rns, {"op": "exp"}, preset="ring2048", samples=1),
]
