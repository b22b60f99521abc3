# SPDX-License-Identifier: Apache-2.0
"""The hybrid modular multiplier: Karatsuba, folds, tables and a fine reduction."""

from coprime.cores.modmul.spec import Modmul

__all__ = ["Modmul"]
