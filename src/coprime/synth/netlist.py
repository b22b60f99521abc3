# SPDX-License-Identifier: Apache-2.0
"""A mapped netlist that can be simulated: Yosys's cells, expanded by Yosys's models of them."""

from dataclasses import dataclass
from pathlib import Path

from coprime.bundle import Hardware
from coprime.errors import InputError
from coprime.synth.mapping import map_to
from coprime.tools.cache import cached, digest
from coprime.tools.yosys import run_yosys

_MODELS = {
    "xc7": "+/xilinx/cells_sim.v",
    "ecp5": "-DNO_INCLUDES +/lattice/cells_sim_ecp5.v",
    "cyclonev": " ".join(f"+/intel_alm/common/{cells}_sim.v" for cells in ("alm", "dff", "dsp", "mem")),
    "ice40": "-DNO_ICE40_DEFAULT_ASSIGNMENTS +/ice40/cells_sim.v",
    "gowin": "+/gowin/cells_sim.v gowin_multipliers.v",
}
_OWN_MODELS = Path(__file__).with_name("gowin_multipliers.v")

# The cells for which Yosys has no usable behaviour, and the flag that maps their logic to cells that do.
_UNMODELLED = {
    "RAMB18E1": "-nobram",
    "RAMB36E1": "-nobram",
    "DP16KD": "-nobram",
    "PDPW16KD": "-nobram",
    "MULT18X18D": "-nodsp",
    **dict.fromkeys(("SP", "SPX9", "SDPB", "SDPX9B", "DPB", "DPX9B"), "-nobram"),
    "MISTRAL_M10K": "-nobram",  # Its model selects a part by a variable range, which is not Verilog.
    # The netlist does not say which of these are unsigned, so their models would take all as signed.
    **{f"MISTRAL_MUL{size}": "-nodsp" for size in ("9X9", "18X18", "27X27")},
}


@dataclass(frozen=True)
class Netlist:
    """A netlist ready for a simulator."""

    hardware: Hardware
    cells: dict[str, int]
    unmodelled: dict[str, int]
    """Cells of the ordinary netlist that have no model. Their logic is mapped to LUTs here."""


def netlist_of(hardware: Hardware, target: str) -> Netlist:
    """Map `hardware` to `target` and put each cell's model in its place."""
    if target not in _MODELS:
        raise InputError(f"--netlist takes one of {', '.join(_MODELS)}: Yosys models no other family")
    mapped = map_to(hardware, target, verilog=True)
    unmodelled = {cell: count for cell, count in mapped.cells.items() if cell in _UNMODELLED}
    if unmodelled:
        mapped = map_to(hardware, target, sorted({_UNMODELLED[cell] for cell in unmodelled}), verilog=True)
    commands = [
        f"read_verilog -defer {_MODELS[target]}",
        "read_verilog netlist.v",
        f"hierarchy -simcheck -top {hardware.top}",
        "proc",
        # A vector whose bits feed one another through cells looks like a loop to a simulator.
        f"splitnets {hardware.top}*",
        "flatten -wb -noscopeinfo",
        "opt_expr -keepdc",
        # A bit that is never written leaves a port with an undefined address, which stops Verilator.
        *(["opt_muxtree", "opt_expr -fine", "opt_clean", "opt_mem"] if target == "ice40" else []),
        "opt_clean -purge",
        "rename -hide w:* c:*",
        "write_verilog -noattr expanded.v",
    ]

    def build(folder: Path) -> None:
        (folder / "netlist.v").write_bytes((mapped.folder / "netlist.v").read_bytes())
        (folder / _OWN_MODELS.name).write_text(own_models)
        run_yosys(folder, commands)

    own_models = _OWN_MODELS.read_text(encoding="utf-8")
    key = digest(mapped.folder.name, commands, own_models)
    folder = cached("netlist", key, "Expanding the cells", build)
    expanded = Hardware(hardware.top, {"netlist.sv": (folder / "expanded.v").read_text()})
    return Netlist(expanded, mapped.cells, unmodelled)
