# SPDX-License-Identifier: Apache-2.0
"""Time-lock puzzles on a simulated core."""
