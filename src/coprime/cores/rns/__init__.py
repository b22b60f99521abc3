"""The rns core."""

from coprime.cores.rns.lean import Lean
from coprime.cores.rns.ring import Ring
from coprime.cores.rns.spec import Rns

__all__ = ["Lean", "Ring", "Rns"]
