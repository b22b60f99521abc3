# SPDX-License-Identifier: Apache-2.0
"""Cores beside a CPU: in a user's LiteX SoC, and in a simulated RISC-V system that runs their C drivers."""
