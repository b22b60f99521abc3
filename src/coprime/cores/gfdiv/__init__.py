# SPDX-License-Identifier: Apache-2.0
"""Division in GF(2^m)."""

from coprime.cores.gfdiv.spec import Gfdiv

__all__ = ["Gfdiv"]
