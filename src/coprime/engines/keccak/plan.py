# SPDX-License-Identifier: Apache-2.0
"""What a core must tell synthesis of Keccak, and how long `cp_keccak_sponge` takes."""

from coprime.schemes.keccak import ROUNDS

LANE_BYTES = 8

KEPT_MODULES = ("cp_keccak_theta",)
"""For `Design.keep_hierarchy`."""


def block_cycles(rate_bytes: int) -> int:
    """From one block to the next, if a lane passes in every cycle that it can."""
    return rate_bytes // LANE_BYTES + ROUNDS
