# SPDX-License-Identifier: Apache-2.0
"""`driver/NAME.h` and `driver/NAME.c`."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from coprime.bundle.driver.calls import call_of
from coprime.bundle.driver.cores import ADJUSTMENTS
from coprime.bundle.rendering import render
from coprime.model.frames import Status, ceil_div, split_words
from coprime.model.spec import Spec

_LINE = 110


def driver_files(spec: Spec, top: str, registers: Sequence[object]) -> dict[str, str]:
    """The header and the source, by their paths in the bundle."""
    adjust = ADJUSTMENTS.get(spec.core)
    calls = [adjust(spec, call) if adjust else call for call in map(call_of, spec.commands)]
    arguments = [each for call in calls for each in (*call.inputs, *call.outputs)]
    entry_bits = max((each.bits for each in arguments if each.kind == "list"), default=0)
    in_words = ceil_div(spec.beat_bits[0], 32)
    wiping_words = (word for beat in spec.wiping_frame() for word in split_words(beat, 32, in_words))
    values = {
        "name": top,
        "NAME": top.upper(),
        "spec": spec,
        "calls": calls,
        "registers": registers,
        "statuses": Status,
        "in_words": in_words,
        "out_words": ceil_div(spec.beat_bits[1], 32),
        "entry_bits": entry_bits and max(16, 1 << (entry_bits - 1).bit_length()),
        "kept_sizes": list(dict.fromkeys(size for call in calls for size in call.kept_sizes)),
        "choices": {
            each.name.rpartition("_")[2]: each.choices
            for command in spec.commands
            for each in command.operands
            if each.kind == "word"
        },
        # A poll takes two cycles at least, so a working core never runs out of these.
        "polls": min(spec.cycle_limit + spec.settling_cycles + 1000, 2**32 - 1),
        "wiping_runs": [f"{{{word:#x}u, {len(list(run))}}}" for word, run in groupby(wiping_words)],
        "comment": _comment,
        "listed": _listed,
        "split_words": split_words,
    }
    template = spec.core if adjust else "plain"
    return {f"driver/{top}.{kind}": render(f"driver/{template}.{kind}", **values) for kind in "hc"}


def _comment(text: str) -> str:
    """Markdown prose as lines within a C comment."""
    plain = " ".join(text.replace("**", "").replace("*/", "* /").replace("/*", "/ *").split())
    return textwrap.fill(plain, _LINE, initial_indent=" * ", subsequent_indent=" * ", break_on_hyphens=False)


def _listed(start: str, items: Iterable[object], end: str) -> str:
    """`items` with commas between them, wrapped between items alone."""
    indent = " " * (len(start) - len(start.lstrip()) + 4)
    lines = [start]
    texts = [*map(str, items)]
    for i, text in enumerate(texts):
        piece = text + (end if i == len(texts) - 1 else ",")
        if len(lines[-1]) + len(piece) >= _LINE:
            lines.append(indent + piece)
        else:
            lines[-1] += f" {piece}" if i else piece
    return "\n".join(lines)
