# SPDX-License-Identifier: Apache-2.0
"""What the simulated system's gateware, firmware and board must agree on."""

TOP = "soc"
CLOCK_HZ = 50_000_000
CYCLES_A_BIT = 50
"""Of the UART."""
ROM_FILE = f"{TOP}_rom.init"

MEMORY_ORIGIN, MEMORY_BYTES = 0x2000_0000, 32 << 20
"""The memory outside the FPGA, for the firmware's input and output. It is as fast as the RAM inside."""
