# SPDX-License-Identifier: Apache-2.0
"""Secure boot on a simulated RISC-V system: LiteX, VexRiscv, one core and its C driver."""
