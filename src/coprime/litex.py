# SPDX-License-Identifier: Apache-2.0
"""Adding a core to a LiteX SoC. It needs `pip install coprime[litex]`."""

from coprime.system.peripheral import Peripheral, add_core

__all__ = ["Peripheral", "add_core"]
