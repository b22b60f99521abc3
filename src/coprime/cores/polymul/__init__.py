"""The polymul core."""

from coprime.cores.polymul import ntt, scope
from coprime.cores.polymul.spec import Polymul

__all__ = ["Polymul", "ntt", "scope"]
