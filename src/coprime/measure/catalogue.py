# SPDX-License-Identifier: Apache-2.0
"""The benchmark's cases, which the cores' folders declare."""

from dataclasses import replace
from importlib import import_module

from coprime.cores.registry import CORES
from coprime.model.benchmark import Case, Chapter

BESIDE_CORES = ("system",)
"""Folders that have a chapter, and are no core."""


def chapters() -> dict[str, Chapter]:
    """Each core's in the registry's order, and the systems', with the cases that headlines run from C."""
    declared: dict[str, Chapter] = {
        core: import_module(f"coprime.cores.{core}.bench").CHAPTER for core in (*CORES, *BESIDE_CORES)
    }
    jobs = [job for chapter in declared.values() for job in chapter.headlines]
    names = {name for job in jobs for name in (job.cases[:1] if job.from_c is None else job.from_c)}

    def completed(chapter: Chapter) -> Chapter:
        from_c = [case.from_c() for table in chapter.tables.values() for case in table if case.name in names]
        return replace(chapter, tables={**chapter.tables, **({"from C": from_c} if from_c else {})})

    return {core: completed(chapter) for core, chapter in declared.items()}


def all_cases() -> list[Case]:
    """The cases of every core."""
    return [case for chapter in chapters().values() for table in chapter.tables.values() for case in table]
