# SPDX-License-Identifier: Apache-2.0
"""The design as one Verilog-2005 file, which Yosys derives from the SystemVerilog.

Yosys only elaborates and tidies here. It maps nothing, so that the user's tool still finds each
multiplier, adder and memory.
"""

import re
from collections import Counter
from pathlib import Path

from coprime.bundle.hardware import Hardware
from coprime.bundle.neighbour import with_waivers
from coprime.bundle.rendering import render
from coprime.tools.cache import cached, digest
from coprime.tools.yosys import load_command, package_version, run_yosys

_COMMANDS = (
    "proc",
    "opt -keepdc",
    # Without this, a RAM gets a write enable for each bit. Tables are left out: shorn of repeated bits,
    # one would be an adder's narrower operand, which Yosys feeds to the carry chain at a LUT for each bit.
    "opt_reduce -fine t:* t:$bmux %d",
    "opt -keepdc",
    # Each pass narrows cells a step further along the data. If the user's Yosys narrowed a signed product but
    # not yet its register, it would lose the copies of the sign when it moves that register into a DSP block.
    *("wreduce -keepdc", "opt_clean") * 4,
    # Give each registered read the usual form, `q <= words[address]`. While a memory has no_rw_check,
    # Yosys would also write out logic that makes a collision's value unknown.
    "select -set rams a:no_rw_check",
    "setattr -unset no_rw_check -unset ramstyle @rams",
    "memory_dff m:* a:ram_style=distributed %d",
    'setattr -set no_rw_check 1 -set ramstyle "no_rw_check" @rams',
    "bmuxmap",
    # A vector that is driven in pieces looks like a loop to a simulator.
    "splitnets -driver",
    "opt_clean -purge",
    "attrmap -remove src",
    "write_verilog flat.v",
)

_WANTED_ATTRIBUTES = (
    "keep_hierarchy|no_rw_check|parallel_case|r[ao]m_?style|r[ao]m_block"
    "|keep|dont_touch|preserve|dont_merge|syn_preserve"  # Those of cp_kept.
)
_OTHER_ATTRIBUTE = re.compile(rf"^ *\(\* (?!(?:{_WANTED_ATTRIBUTES}) ).*\*\)\n", re.MULTILINE)
_INNER_MODULE = re.compile(r"^module (\\(\w+)\$\S+) ", re.MULTILINE)
_DECLARATION = re.compile(r"(?:  \(\* .* \*\)\n)*  (input|output|wire|reg) .*;\n")  # With its attributes.
_DECLARATIONS = re.compile(rf"(?<=\);\n)(?:{_DECLARATION.pattern})+")
_TWINS_COMPARED = re.compile(r"^  assign .*\.kept_q .*!= \S*\.kept_q .*\n", re.MULTILINE)
_TEMPORARY = re.compile(r" _\d+_;")

# What Verilator says of any Verilog that Yosys writes.
_WAIVERS = ("CASEOVERLAP", "DECLFILENAME", "UNDRIVEN", "UNOPTFLAT", "UNUSEDSIGNAL", "VARHIDDEN", "WIDTH")


def as_verilog(hardware: Hardware) -> Hardware:
    """The same design as the one file `TOP.v`. Its top module has the same ports, and no parameter."""

    def build(folder: Path) -> None:
        hardware.write(folder)
        load = load_command(folder, hardware.top, hardware.sources, hardware.keep_hierarchy)
        run_yosys(folder, [load, *_COMMANDS])
        (folder / "design.il").unlink(missing_ok=True)

    yosys = package_version("pyosys")
    key = digest(hardware.synthesis_fingerprint, yosys, _COMMANDS)
    folder = cached("flat", key, "Writing Verilog-2005", build)
    _banner, _, written = (folder / "flat.v").read_text().partition("\n")
    body = _plainly_named(_OTHER_ATTRIBUTE.sub("", written).lstrip())
    body = _DECLARATIONS.sub(_registers_first, body)
    body = _TWINS_COMPARED.sub(_equal_while_unknown, body)
    text = render("flat.v", top=hardware.top, yosys=yosys, body=body.rstrip())
    return Hardware(hardware.top, {f"{hardware.top}.v": with_waivers(text, _WAIVERS)})


def _registers_first(declarations: re.Match[str]) -> str:
    """Declare registers, then the source's own wires, then Yosys's.

    Of an adder's two operands, Yosys feeds the one that is declared first to the carry chain itself. That
    is free for a register, and takes a further LUT for each bit of anything else.
    """
    found = list(_DECLARATION.finditer(declarations[0]))
    found.sort(key=lambda each: each[1] == "wire" and 1 + bool(_TEMPORARY.search(each[0])))
    return "".join(each[0] for each in found)


def _equal_while_unknown(comparison: re.Match[str]) -> str:
    """Twin registers that took the same unknown value do not differ, and `!==` tells a simulator so.

    With `!=` the alarm would be unknown. The source's `if` passes over that, but Yosys's `?:` keeps it.
    """
    return f"`ifdef SYNTHESIS\n{comparison[0]}`else\n{comparison[0].replace(' != ', ' !== ')}`endif\n"


def _plainly_named(text: str) -> str:
    """Number the modules under the top, which Yosys names by the path of an instance."""
    copies: Counter[str] = Counter()
    for escaped, module in _INNER_MODULE.findall(text):
        text = text.replace(f"{escaped} ", f"{module}_{copies[module]}")
        copies[module] += 1
    return text
