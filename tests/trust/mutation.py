# SPDX-License-Identifier: Apache-2.0
"""Small faults put into the RTL, to see whether `verify` notices.

Mutants are ordered by a hash of their text, so the same ones are tried until their lines change.
Try one architecture's with `python -m tests.trust.mutation ARCH [COUNT]`.
"""

import hashlib
import itertools
import re
import sys
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from coprime import CheckError, ToolError
from coprime.bundle import hardware_of
from coprime.checks.faults import check_faults
from coprime.checks.report import DEFAULT_COUNT, run_scenarios
from coprime.sim.ports import Ports
from tests.support import architectures

COUNT = 20
FLIPS = 1000
MORE_BUILDS = {"ecc": [{"curves": "p256,x25519"}], "rsa": [{"bits": 2048, "public_only": True}]}
"""For logic that no small example uses."""
EQUIVALENT = Path(__file__).parent / "equivalent"

_SWAPS = {
    "operator": {
        "+": "-",
        "-": "+",
        "^": "|",
        "&": "|",
        "|": "&",
        "&&": "||",
        "||": "&&",
        "<<": ">>",
        ">>": "<<",
    },
    "comparison": {"==": "!=", "!=": "==", ">=": ">", ">": ">=", "<": "<="},
}
_EDITS = {
    **{
        kind: [(rf"(?<= ){re.escape(old)}(?= )", new) for old, new in swaps.items()]
        for kind, swaps in _SWAPS.items()
    },
    "width": [(r"^(logic (?:signed )?\[)\s*([^]:]+):0\]", r"\1\2-1:0]")],
    "count": [(r"^(localparam int \w+ *= )(.+);", r"\1(\2) - 1;")],
}
# Lines that make no logic: parameter checks and defaults, sinks for unused bits, and loop headers.
_INERT = re.compile(r"\$error|g_check|g_gaps|unused|^parameter|^for \(")


@dataclass(frozen=True)
class Mutant:
    kind: str
    module: str
    line: int
    text: str

    def __str__(self):
        return f"{self.module}.sv:{self.line + 1} ({self.kind}): {self.text}"

    def applied_to(self, hardware):
        """The hardware with the fault, or None if it does not hold this module."""
        path = f"rtl/{hardware.top}_{self.module}.sv"
        if path not in hardware.sources:
            return None
        lines = hardware.sources[path].split("\n")
        lines[self.line] = self.text.replace("cp_", f"{hardware.top}_cp_")
        return replace(hardware, sources={**hardware.sources, path: "\n".join(lines)})


def _logic_lines(text):
    """The lines of a module without comments, up to the block of assertions at its end."""
    return [line.partition("//")[0].strip() for line in text.partition("`ifndef SYNTHESIS")[0].split("\n")]


def mutants_of(builds):
    """Every mutant of the modules in `builds`, the kinds taking turns."""
    modules = {
        Path(path).stem.removeprefix(f"{hardware.top}_"): text.replace(f"{hardware.top}_cp_", "cp_")
        for hardware in builds
        for path, text in hardware.sources.items()
        if "_cp_" in path
    }
    by_kind = []
    for kind, edits in _EDITS.items():
        found = [
            Mutant(kind, module, number, code[: match.start()] + match.expand(new) + code[match.end() :])
            for module, text in modules.items()
            for number, code in enumerate(_logic_lines(text))
            if not _INERT.search(code)
            for pattern, new in edits
            for match in re.finditer(pattern, code)
        ]
        by_kind.append(
            sorted(found, key=lambda each: hashlib.sha256(f"{each.module}{each.text}".encode()).digest())
        )
    return [mutant for turn in itertools.zip_longest(*by_kind) for mutant in turn if mutant]


def fate(mutant, builds):
    """`killed` if `verify` fails on some example, else `invalid` if one does not build, else `survived`."""
    outcome = "survived"
    for spec, hardware in builds.items():
        if faulty := mutant.applied_to(hardware):
            try:
                with Ports(spec, simulator="verilator", hardware=faulty) as ports:
                    run_scenarios(spec, ports, DEFAULT_COUNT, seed=0)
            except CheckError:
                return "killed"
            except ToolError:
                outcome = "invalid"
    # A mutant that only weakens a guard shows when a bit flips.
    guarded = [each for each in builds.items() if any(command.fault_promise for command in each[0].commands)]
    if outcome == "survived" and guarded:
        spec, hardware = guarded[0]
        try:
            check_faults(spec, mutant.applied_to(hardware) or hardware, FLIPS)
        except CheckError:
            return "killed"
        except ToolError:
            return "invalid"
    return outcome


def trial(name, count=COUNT):
    """The first `count` mutants that build, each with its fate. A listed survivor is `equivalent`."""
    architecture = architectures()[name]
    specs = [architecture(**options) for options in (*architecture.examples, *MORE_BUILDS.get(name, ()))]
    builds = {spec: hardware_of(spec) for spec in specs}
    listed = {(entry["module"], entry["text"]) for entry in equivalents(name)}
    tried = ((mutant, fate(mutant, builds)) for mutant in mutants_of(builds.values()))
    for mutant, outcome in itertools.islice((each for each in tried if each[1] != "invalid"), count):
        yield (
            mutant,
            "equivalent" if outcome == "survived" and (mutant.module, mutant.text) in listed else outcome,
        )


def equivalents(name):
    """The survivors that are argued to change no behaviour."""
    path = EQUIVALENT / f"{name}.toml"
    return tomllib.loads(path.read_text())["mutant"] if path.exists() else []


if __name__ == "__main__":
    for mutant, outcome in trial(sys.argv[1], *map(int, sys.argv[2:])):
        print(f"{outcome:10} {mutant}", flush=True)
