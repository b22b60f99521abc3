# SPDX-License-Identifier: Apache-2.0
"""The architecture that options give without `--arch`. Released options must go on giving the same."""

from collections.abc import Mapping
from typing import Any

from coprime.cores.family import Choice


def default_architecture(options: Mapping[str, Any]) -> Choice:
    """Lean, but the paper's ring for a bare Montgomery product or for bases that only it has."""
    is_bare = options["op"] == "montmul"
    for name in ("window", "trust_constants"):
        if name in options:
            why = "its Montgomery factor A, and so its result, differs from the ring's"
            return Choice("lean", f"only it has --{name.replace('_', '-')}; {why}" if is_bare else "")
    if is_bare:
        return Choice("ring")
    for name, usual in (("extension", "osbe"), ("moduli", "generic")):
        if options[name] != usual:
            return Choice("ring", f"only it has --{name} {options[name]}")
    return Choice("lean")
