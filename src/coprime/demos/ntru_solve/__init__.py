# SPDX-License-Identifier: Apache-2.0
"""Solving Falcon's NTRU equation with a simulated extended-GCD core."""
