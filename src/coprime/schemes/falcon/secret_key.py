# SPDX-License-Identifier: Apache-2.0
"""Falcon's secret keys, in the byte format of its specification."""

from coprime.errors import InputError

_HEADER = 0x50
FIELD_BITS = {2: 8, 4: 8, 8: 8, 16: 8, 32: 8, 64: 7, 128: 7, 256: 6, 512: 6, 1024: 5}
"""The width of a coefficient of f or g in a secret key, by degree. F always has 8 bits."""


def decode_secret_key(key: bytes) -> tuple[list[int], list[int]]:
    """f and g from a secret key: the byte 0x50 + log2(n), then f, g and F in big-endian signed fields."""
    if not key or not 1 <= key[0] - _HEADER <= 10:
        raise InputError("this is not a Falcon secret key, which starts with a byte from 0x51 to 0x5a")
    n = 1 << (key[0] - _HEADER)
    width = FIELD_BITS[n]
    expected = 1 + 2 * n * width // 8 + n
    if len(key) != expected:
        raise InputError(f"a Falcon-{n} secret key has {expected:,} bytes, not {len(key):,}")
    bits = "".join(f"{byte:08b}" for byte in key[1:-n])
    fields = [int(bits[i : i + width], 2) for i in range(0, len(bits), width)]
    sign = 1 << (width - 1)
    if sign in fields:
        raise InputError(f"the secret key is damaged: Falcon never encodes a coefficient of {-sign}")
    coefficients = [(field ^ sign) - sign for field in fields]
    return coefficients[:n], coefficients[n:]
