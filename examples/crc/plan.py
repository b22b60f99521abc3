# SPDX-License-Identifier: Apache-2.0
"""What the options come to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    taps: int
    """The polynomial without x^32, with x^0 in bit 31."""
