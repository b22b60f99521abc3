# SPDX-License-Identifier: Apache-2.0
"""Keccak-f[1600] (FIPS 202, section 3), for the states between blocks that `hashlib` hides."""

import struct

STATE_BYTES = 200
ROUNDS = 24
_LANES = struct.Struct("<25Q")


def _turned(lane: int, by: int) -> int:
    return (lane << 64 | lane) >> (-by % 64) & (1 << 64) - 1


def permute(state: bytes) -> bytes:
    """All 24 rounds. Lane (x, y) is the (x + 5 y)-th little-endian word."""
    lanes, register = list(_LANES.unpack(state)), 1
    for _ in range(ROUNDS):
        parity = [lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20] for x in range(5)]
        theta = [parity[x - 1] ^ _turned(parity[(x + 1) % 5], 1) for x in range(5)]
        moved, x, y = [lanes[0] ^ theta[0]] * 25, 1, 0
        for t in range(24):  # Rho's walk visits the lanes in the order in which pi moves them.
            lane = _turned(lanes[x + 5 * y] ^ theta[x], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
            moved[x + 5 * y] = lane
        lanes = [
            moved[row + x] ^ ~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]
            for row in range(0, 25, 5)
            for x in range(5)
        ]
        for j in range(7):
            lanes[0] ^= (register & 1) << (1 << j) - 1
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
    return _LANES.pack(*lanes)


def absorb(state: bytes, block: bytes) -> bytes:
    """The state after one more block."""
    mixed = int.from_bytes(state, "little") ^ int.from_bytes(block, "little")
    return permute(mixed.to_bytes(STATE_BYTES, "little"))
