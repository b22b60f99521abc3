# SPDX-License-Identifier: Apache-2.0
"""Polynomial multiplication modulo q and x^n+1 or x^n-1."""

from coprime.cores.polymul.choice import default_architecture
from coprime.cores.polymul.ntt.spec import Ntt
from coprime.cores.polymul.scope.spec import Scope1, Scope2
from coprime.cores.polymul.spec import Polymul

__all__ = ["Ntt", "Polymul", "Scope1", "Scope2", "default_architecture"]
