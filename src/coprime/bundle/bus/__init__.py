# SPDX-License-Identifier: Apache-2.0
"""The buses behind which a bundle can put a core."""

from coprime.bundle.bus.base import Bus, host_name
from coprime.bundle.bus.dma import DMA_WIDTHS, dma_bus
from coprime.bundle.bus.register_bus import REGISTER_BUSES, register_bus
from coprime.bundle.bus.system import SystemBus

__all__ = ["DMA_WIDTHS", "REGISTER_BUSES", "Bus", "SystemBus", "dma_bus", "host_name", "register_bus"]
