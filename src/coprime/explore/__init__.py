# SPDX-License-Identifier: Apache-2.0
"""Sweeps: measuring a grid of options, and choosing among them."""
