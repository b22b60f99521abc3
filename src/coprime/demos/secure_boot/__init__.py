# SPDX-License-Identifier: Apache-2.0
"""Secure boot on a simulated RISC-V system: LiteX, VexRiscv, two cores and their C drivers."""
