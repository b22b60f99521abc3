# SPDX-License-Identifier: Apache-2.0
"""`driver/NAME.h` and `driver/NAME.c`: the hand-written C, with a table and typed functions for this core."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from coprime.bundle.driver.calls import coefficient_bits, enums, functions_of, limit_name
from coprime.bundle.driver.joining import Joiner, named
from coprime.bundle.driver.table import Table
from coprime.bundle.rendering import render
from coprime.model.calls import Driver
from coprime.model.frames import ceil_div, split_words
from coprime.model.spec import Spec

_LINE = 110
_PAGE_WORDS = 32


def driver_files(spec: Spec, top: str, identity: Mapping[str, int]) -> dict[str, str]:
    """The header and the source, by their paths in the bundle. `identity` has the two constant registers."""
    driver = spec.driver()
    joiner = Joiner(driver.folder)
    parts = {
        "shared_headers": joiner.joined(["opening.h", *shared_headers([driver])]),
        "own_headers": joiner.joined(driver.headers),
        "table_types": joiner.joined(["frames.h"]),
        "own_sources": joiner.joined(driver.sources),
        "library": joiner.sources_due(),
    }
    return named_files(core_texts(spec, driver, identity, is_whole=True, **parts), top)


def shared_headers(drivers: Sequence[Driver]) -> list[str]:
    """The library's public headers that these cores need, beyond those that they name."""
    is_streamed = any(call.command.input_layout.stream is not None for each in drivers for call in each.calls)
    has_schemes = any(each.offers for each in drivers)
    return ["device.h", "registers.h", *["streams.h"] * is_streamed, *["steps.h"] * has_schemes]


def named_files(texts: Iterable[str], top: str) -> dict[str, str]:
    """A header and its source under the bundle's name."""
    return {
        f"driver/{top}.{kind}": text.replace("@NAME@", top)
        for kind, text in zip("hc", named(texts, top), strict=True)
    }


def core_texts(spec: Spec, driver: Driver, identity: Mapping[str, int], **parts: object) -> list[str]:
    """One core's header and source around the joined `parts`, with no name filled in."""
    in_words, out_words = (ceil_div(bits, 32) for bits in spec.beat_bits)
    wiping_words = (word for beat in spec.wiping_frame() for word in split_words(beat, 32, in_words))
    entry_bits = coefficient_bits(driver.calls)
    values = {
        "spec": spec,
        "driver": driver,
        "identity": identity,
        "tables": [Table(call, entry_bits or 32) for call in driver.calls],
        "beat_bits": (32 * in_words, 32 * out_words),
        "entry_bits": entry_bits,
        "enums": enums(driver.calls),
        # A poll takes two cycles at least, so a working core never runs out of these.
        "polls": min(spec.cycle_limit + spec.settling_cycles + 1000, 2**32 - 1),
        "most_pages": ceil_div(
            max(each.output_layout.beats for each in spec.commands) * out_words, _PAGE_WORDS
        ),
        "wiping_runs": [f"{{{word:#x}u, {len(list(run))}}}" for word, run in groupby(wiping_words)],
        "functions_of": functions_of,
        "limit_name": limit_name,
        "comment": _comment,
        "listed": _listed,
    }
    return [render(f"driver/driver.{kind}", **parts, **values) for kind in "hc"]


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
