# SPDX-License-Identifier: Apache-2.0
"""Show or clear the cache of simulators and netlists."""

import argparse
from collections.abc import Sequence

from coprime.inputs.arguments import add_json_option
from coprime.output import emit, print_table
from coprime.tools.cache import cache_root
from coprime.tools.eviction import UNITS, Entry, entries, size_limit, trim


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clear", action="store_true", help="remove every entry that is not in use")
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    root, limit = cache_root(), size_limit()
    removed = trim(root, 0) if args.clear else []
    held = entries(root)
    names = sorted({entry.path.parent.name for entry in held})
    kinds = {name: _totals([entry for entry in held if entry.path.parent.name == name]) for name in names}
    whole = _totals(held)
    if args.json:
        emit({"directory": str(root), "limit": limit, **whole, "kinds": kinds, "removed": len(removed)})
        return 0
    if args.clear:
        print(f"Removed {len(removed):,} of {len(removed) + len(held):,} entries.")
    print(f"Cache: {root} ({_size(whole['bytes'])}; the limit is {_size(limit)})")
    rows = [(name, each["entries"], _size(each["bytes"]), each["in_use"]) for name, each in kinds.items()]
    if rows:
        print_table([("kind", "entries", "size", "in use"), *rows], "  ", header=True)
    return 0


def _totals(some: Sequence[Entry]) -> dict[str, int]:
    size, in_use = sum(entry.size for entry in some), sum(entry.in_use for entry in some)
    return {"entries": len(some), "bytes": size, "in_use": in_use}


def _size(count: int) -> str:
    prefix = max((name for name, unit in UNITS.items() if unit <= count), key=UNITS.__getitem__, default="")
    return f"{count / UNITS[prefix]:.3g} {prefix.upper()}B"
