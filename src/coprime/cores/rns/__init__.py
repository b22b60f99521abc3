"""The rns core."""

from coprime.cores.rns import lean, ring
from coprime.cores.rns.spec import Rns

__all__ = ["Rns", "lean", "ring"]
