# SPDX-License-Identifier: Apache-2.0
"""What a LiteX SoC implies for a core: its FPGA's family, and an address that its CPU can reach."""

import re
from collections.abc import Iterator
from typing import Any

from coprime.bundle.bus.registers import ADDRESS_BITS
from coprime.errors import InputError

REGION_BYTES = 1 << ADDRESS_BITS

# Part numbers. Gowin's other parts have no distributed RAM, or none that Yosys can use.
_FAMILIES = {
    "xc7": r"x[caq]7",
    "xcup": r"x[caq](au|ku|vu|zu|u\d|k2)",
    "cyclonev": r"5c",
    "ecp5": r"l[af]e5u",
    "ice40": r"ice(40|5lp)",
    "gowin": r"gw1nr?-\w\w9|gw2a",
}
_SAME_MULTIPLIERS = {
    "cyclonev": r"5[as]|10a|10cx|1s|ag",
    "ecp5": r"gw|xc[36]s|ep[234]c|10cl|10m|lifcl|lfcpnx|lfd2nx|t\d|ti\d|eg4|mpf",
}


def family_of(platform: Any) -> str | None:
    """The family of a platform's FPGA, if it is one of ours."""
    return _matching(_FAMILIES, platform)


def multipliers_of(platform: Any) -> str | None:
    """For an FPGA of another family, one of ours whose multipliers have the same size, if that is known."""
    return _matching(_SAME_MULTIPLIERS, platform)


def _matching(patterns: dict[str, str], platform: Any) -> str | None:
    return next((name for name, start in patterns.items() if re.match(start, platform.device.lower())), None)


def free_origin(soc: Any) -> int:
    """The first uncached address that nothing has, or will get when LiteX finalises the SoC.

    A hard CPU sends only some of its uncached addresses to the FPGA. Those of LiteX's registers are
    among them, so there the search starts at these.
    """
    lowest = soc.mem_map["csr"] if soc.cpu.category == "hardcore" else 0
    taken = sorted((start, end) for _, start, end in _taken(soc, planned=True))
    for region in soc.bus.io_regions.values():
        origin = _aligned(max(region.origin, lowest))
        for start, end in taken:
            if start < origin + REGION_BYTES and origin < end:
                origin = _aligned(end)
        if origin + REGION_BYTES <= region.origin + region.size:
            return origin
    raise InputError("the SoC has no free uncached addresses; give add_core an origin")


def checked_origin(soc: Any, origin: int) -> int:
    """Refuse what LiteX would: it does so by ending the program, often only at the end of the build."""
    if type(origin) is not int or origin % REGION_BYTES or not 0 <= origin < 1 << soc.bus.address_width:
        raise InputError(f"origin must be an address on the bus, and a multiple of {REGION_BYTES:#x}")
    for name, start, end in _taken(soc, planned=False):
        if start < origin + REGION_BYTES and origin < end:
            raise InputError(f"origin {origin:#x} is in the SoC's region {name}, {start:#x} to {end - 1:#x}")
    uncached = (0 <= origin - each.origin <= each.size - REGION_BYTES for each in soc.bus.io_regions.values())
    if soc.bus.io_regions_check and not any(uncached):
        raise InputError(
            f"the CPU caches origin {origin:#x}; leave it out, or give an address in an IO region"
        )
    return origin


def _taken(soc: Any, planned: bool) -> Iterator[tuple[str, int, int]]:
    """Each region's name, start and end. `planned` adds those that may come, and the linker's."""
    for name, region in soc.bus.regions.items():
        if planned or not region.linker:
            yield name, region.origin, region.origin + region.size_pow2
    csr_bytes = 4 << soc.csr.address_width
    for name, origin in soc.mem_map.items():
        if name not in soc.bus.regions and origin is not None and (planned or name == "csr"):
            yield (
                name,
                origin,
                origin + csr_bytes,
            )  # Only the size of csr is known, but the others need room too.


def _aligned(address: int) -> int:
    return address + -address % REGION_BYTES
