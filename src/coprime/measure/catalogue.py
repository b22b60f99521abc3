# SPDX-License-Identifier: Apache-2.0
"""The benchmark's cases, which the cores' folders declare."""

from importlib import import_module

from coprime.cores.registry import CORES
from coprime.model.benchmark import Case, Chapter


def chapters() -> dict[str, Chapter]:
    """Each core's, in the registry's order."""
    return {core: import_module(f"coprime.cores.{core}.bench").CHAPTER for core in CORES}


def all_cases() -> list[Case]:
    """The cases of every core."""
    return [case for chapter in chapters().values() for table in chapter.tables.values() for case in table]
