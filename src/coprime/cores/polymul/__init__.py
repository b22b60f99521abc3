"""Polynomial multiplication modulo q and x^n+1 or x^n-1."""

from coprime.cores.polymul.ntt import Ntt
from coprime.cores.polymul.scope import Scope1, Scope2
from coprime.cores.polymul.spec import Polymul

__all__ = ["Ntt", "Polymul", "Scope1", "Scope2"]
