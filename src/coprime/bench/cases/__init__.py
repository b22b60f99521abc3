# SPDX-License-Identifier: Apache-2.0
"""The benchmark's cases: one module for each architecture, each with a list `CASES`."""

import pkgutil
from importlib import import_module

from coprime.measure.case import Case


def all_cases() -> dict[str, list[Case]]:
    """The cases of each module."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name: import_module(f"{__name__}.{name}").CASES for name in names}
