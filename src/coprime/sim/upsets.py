# SPDX-License-Identifier: Apache-2.0
"""A simulated core in which any bit of any register or RAM word can be flipped, in any cycle.

Yosys elaborates and optimises the RTL first. So the sites are the flip-flops and memories that synthesis
starts from, with no net among them, and two copies of a register that it would merge are one site here too.
The RTL's assertions are left out, as they are on a board. `harness/upsets.h` runs the flips.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from coprime.bundle import Hardware
from coprime.model.commands import Command
from coprime.model.frames import ceil_div
from coprime.model.spec import Spec
from coprime.sim.build import choose_simulator, simulator_program
from coprime.tools.cache import cached, digest
from coprime.tools.process import run_tool
from coprime.tools.yosys import load_command, package_version, run_yosys

_COMMANDS = (
    "proc",
    "opt",
    "opt_reduce -fine t:* t:$bmux %d",
    "wreduce",
    "opt -full",
    # Nothing is merged from here on, so modules that synthesis keeps apart stay so.
    "setattr -mod -unset keep_hierarchy",
    "setattr -unset keep_hierarchy",
    "flatten -noscopeinfo",
    "bmuxmap",
    "splitnets -driver",  # A vector that is driven in pieces looks like a loop to a simulator.
    "opt_clean -purge",
    "rename -wire t:$*dff*",
    "write_verilog -noattr state.v",
)

_NAME = r"\\\S+ |\w+"
_DECLARATION = re.compile(rf"^ *reg (?:signed )?(?:\[(\d+):(\d+)\] )?({_NAME}) ?(?:\[(\d+):(\d+)\])?", re.M)
_PROCESS = re.compile(
    rf"always @\(posedge clk\)(?=\s+(?:begin\s+|if \([^()]*\)\s+)*({_NAME}) ?(?:\[(\d+)(?::(\d+))?\])?)"
)
"""A clocked process, with the name and any bits of the first thing that it assigns."""
_FLIP_BITS = 128
"""The harness puts a strobe, a site, a word and a bit below the core's `s_axis_tdata`, 32 bits each."""
_STALL_PERCENT = 30


@dataclass(frozen=True)
class Site:
    """A register, or a memory of `words` words."""

    name: str
    bits: int
    words: int
    number: int


@dataclass(frozen=True)
class Flip:
    """One bit, inverted just before a cycle. Cycle 0 is the first in which the frame is offered."""

    cycle: int
    site: Site
    word: int
    bit: int

    def __str__(self) -> str:
        word = f"word {self.word} of " if self.site.words > 1 else ""
        return f"bit {self.bit} of {word}{self.site.name} in cycle {self.cycle}"


@dataclass(frozen=True)
class Reply:
    """What a host received for a frame."""

    whole: bool
    """Whether it came after the frame, in time, and with `m_axis_tlast` on the right beat."""
    statuses: Sequence[int]
    beats: Sequence[int]


@dataclass(frozen=True)
class Undisturbed:
    """An operation with no flip: its reply, and the cycles of the last input beat and of the reply's ends."""

    reply: Reply
    last_in: int
    first_out: int
    last_out: int


class Upsets:
    """Operations on a core, each with one flipped bit."""

    def __init__(self, spec: Spec, hardware: Hardware, simulator: str | None = None, seed: int = 0) -> None:
        self._spec, self._seed = spec, seed % 2**32
        text, self.sites = _with_flips(_state_verilog(hardware))
        model = Hardware(hardware.top, {"upsets.v": text})
        self._program = simulator_program(model, choose_simulator(simulator), trace=False)

    def undisturbed(self, command: Command, frame: Sequence[int]) -> Undisturbed:
        """Run a frame of a sized command as it is."""
        timing, answers = self._report(command, frame, 2 * command.cycle_limit, [])
        return Undisturbed(_replies(answers)[0], *map(int, timing.split()[1:]))

    def disturbed(
        self, command: Command, frame: Sequence[int], usual: Undisturbed, flips: Sequence[Flip]
    ) -> list[tuple[Flip, list[Reply]]]:
        """Run the frame once for each flip. The host waits twice the usual time, and then resets the core.

        After the reply to that frame comes one to a second, if the flip has left a trace; and if that is not
        the right one, the reply to a third that follows a reset.
        """
        ordered = sorted(flips, key=lambda flip: flip.cycle)
        lines = self._report(command, frame, 2 * usual.last_out, ordered)[2:]
        return [(flip, _replies(line)) for flip, line in zip(ordered, lines, strict=True)]

    def _report(
        self, command: Command, frame: Sequence[int], patience: int, flips: Sequence[Flip]
    ) -> list[str]:
        given, taken, settling = command.input_layout, command.output_layout, self._spec.settling_cycles
        in_words, out_words = ceil_div(given.data_bits, 32), ceil_div(taken.data_bits, 32)
        stall = _STALL_PERCENT if self._spec.takes_backpressure else 0
        job = [self._seed, stall, settling, patience + settling, in_words, out_words, taken.beats, len(frame)]
        job += [beat >> 32 * i & 0xFFFF_FFFF for beat in frame for i in range(in_words)]
        job += [each for flip in flips for each in (flip.cycle, flip.site.number, flip.word, flip.bit)]
        with TemporaryDirectory(prefix="coprime-") as folder:
            path = Path(folder) / "job"
            path.write_text(" ".join(map(str, job)))
            return run_tool(
                "the simulator", [self._program, "upsets", path], self._program.parent
            ).splitlines()


def _replies(line: str) -> list[Reply]:
    replies = []
    for answer in line.split()[1:]:
        framing, *beats = answer.split("/")
        pairs = [beat.split(":") for beat in beats]
        statuses, data = [int(status) for status, _ in pairs], [int(digits, 16) for _, digits in pairs]
        replies.append(Reply(framing == "whole", statuses, data))
    return replies


def _state_verilog(hardware: Hardware) -> str:
    """The design as one module, with one clocked process for each register and each RAM."""

    def build(folder: Path) -> None:
        hardware.write(folder)
        load = load_command(folder, hardware.top, hardware.sources, hardware.keep_hierarchy)
        run_yosys(folder, [load, *_COMMANDS])
        (folder / "design.il").unlink(missing_ok=True)

    key = digest(hardware.synthesis_fingerprint, package_version("pyosys"), _COMMANDS)
    return (cached("flat", key, "Listing the registers", build) / "state.v").read_text()


def _with_flips(text: str) -> tuple[str, list[Site]]:
    """Give each clocked process a branch that flips one of its bits, steered by a wider `s_axis_tdata`."""

    def span(one: str, other: str) -> int:
        return abs(int(one) - int(other)) + 1 if other else 1

    shapes = {name: (span(high, low), words) for high, low, name, *words in _DECLARATION.findall(text)}
    sites: list[Site] = []

    def flipping(process: re.Match[str]) -> str:
        name, high, low = process.groups()
        bits, words = shapes[name]
        label = re.sub(r"\\|u_core\.| |\$\w*dff\w*", "", name).replace("$", ", ")
        if words[0]:
            target, site = f"{name}[upset_word]", Site(label, bits, span(*words), len(sites))
        elif high:
            part = f"[{high}:{low}]" if low else f"[{high}]"
            target, site = name + part, Site(label + part, span(high, low), 1, len(sites))
        else:
            target, site = name, Site(label, bits, 1, len(sites))
        sites.append(site)
        flip = f"{target} <= {target} ^ ({site.bits}'d1 << upset_bit);"
        return f"{process[0]} if (upset[0]) begin if (upset_site == {site.number}) {flip} end else"

    processes = text.count("always @(posedge")
    text = _PROCESS.sub(flipping, text)
    assert len(sites) == processes, "a register was missed"

    header, _, body = text.partition(");\n")
    body = re.sub(r"(?<![\w.\\])s_axis_tdata\b", "core_tdata", body)
    port = re.search(r"  input \[(\d+):0\] core_tdata;\n  wire .*core_tdata;\n", body)
    assert port
    widened = (
        f"  input [{int(port[1]) + _FLIP_BITS}:0] s_axis_tdata;\n"
        f"  wire [{port[1]}:0] core_tdata;\n"
        "  wire [31:0] upset, upset_site, upset_word, upset_bit;\n"
        "  assign {core_tdata, upset_bit, upset_word, upset_site, upset} = s_axis_tdata;\n"
    )
    return f"{header});\n{widened}{body.replace(port[0], '')}", sites
