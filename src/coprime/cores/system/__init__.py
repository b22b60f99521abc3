# SPDX-License-Identifier: Apache-2.0
"""Several cores behind one bus. It is no core itself, so the registry does not list it."""

from coprime.cores.system.spec import System

__all__ = ["System"]
