# SPDX-License-Identifier: Apache-2.0
"""The architecture that options give without `--arch`. Released options must go on giving the same."""

from collections.abc import Mapping
from typing import Any

from coprime.cores.family import Choice


def default_architecture(options: Mapping[str, Any]) -> Choice:
    """Divsteps, unless the option that only FELIX has is given."""
    return Choice("felix", "only it has --radix") if "radix" in options else Choice("divstep")
