# SPDX-License-Identifier: Apache-2.0
"""The rns core."""

from coprime.cores.rns.choice import default_architecture
from coprime.cores.rns.lean.spec import Lean
from coprime.cores.rns.ring.spec import Ring
from coprime.cores.rns.spec import Rns

__all__ = ["Lean", "Ring", "Rns", "default_architecture"]
