# SPDX-License-Identifier: Apache-2.0
"""The benchmark's cases: one module for each architecture, each with a list `CASES`."""

import pkgutil
from importlib import import_module

from coprime.cores.registry import CORES
from coprime.measure.case import Case


def all_cases() -> dict[str, list[Case]]:
    """The cases of each module, in the order of the cores. A paper's design precedes its rivals."""
    modules = (module.name for module in pkgutil.iter_modules(__path__))
    groups = {name: getattr(import_module(f"{__name__}.{name}"), "CASES", []) for name in modules}

    def order(group: tuple[str, list[Case]]) -> tuple[int, int]:
        first = group[1][0]
        return list(CORES).index(first.core), not first.paper or first.spec().arch_name() in (
            "divstep",
            "ntt",
            "lean",
        )

    return dict(sorted(((name, cases) for name, cases in groups.items() if cases), key=order))
