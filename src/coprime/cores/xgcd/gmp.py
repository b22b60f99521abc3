# SPDX-License-Identifier: Apache-2.0
"""Timing GMP on this machine, on one CPU core. A library that is missing gives no figure."""

import ctypes
from collections.abc import Callable
from ctypes.util import find_library
from functools import partial
from random import Random
from statistics import fmean
from timeit import Timer

from coprime.errors import CheckError
from coprime.model.frames import ceil_div, join_words, split_words

_ROUNDS, _SAMPLES = 7, 3
_ROUND_SECONDS = 0.02
_LIMB = ctypes.c_ulong
_LIMB_BITS = 8 * ctypes.sizeof(_LIMB)


def gmp_gcdext(bits: int) -> float | None:
    """Microseconds of GMP's variable-time extended GCD, through the extra `bench`."""
    try:
        import gmpy2
    except ImportError:
        return None
    rng = Random(0)  # The benchmark draws the simulated operands in the same way.
    pairs = [[gmpy2.mpz(rng.getrandbits(bits) | 1) for _ in "ab"] for _ in range(_SAMPLES)]
    return fmean(_microseconds(partial(gmpy2.gcdext, a, b)) for a, b in pairs)


def gmp_sec_invert(bits: int) -> float | None:
    """Microseconds of `mpn_sec_invert`, GMP's constant-time inverse, from the system's library."""
    if (name := find_library("gmp")) is None:
        return None
    gmp, limbs = ctypes.CDLL(name), ceil_div(bits, _LIMB_BITS)
    size, value, modulus = (
        ctypes.c_long(limbs),
        1 << (bits - 1),
        Random(0).getrandbits(bits) | 1 << (bits - 1) | 1,
    )
    given, used, m, inverse = (
        (_LIMB * limbs)(*split_words(n, _LIMB_BITS, limbs)) for n in (value, 0, modulus, 0)
    )
    scratch = (_LIMB * gmp["__gmpn_sec_invert_itch"](size))()
    invert = partial(gmp["__gmpn_sec_invert"], inverse, used, m, size, ctypes.c_ulong(2 * bits), scratch)

    def call() -> None:
        ctypes.memmove(used, given, ctypes.sizeof(given))  # The function destroys its operand.
        invert()

    time = _microseconds(call)
    if join_words(inverse, _LIMB_BITS) * value % modulus != 1:
        raise CheckError("GMP's mpn_sec_invert gave a wrong inverse")
    return time


def gmp_version() -> dict[str, str]:
    """That of the system's library, if it is here."""
    if (name := find_library("gmp")) is None:
        return {}
    return {"gmp": (ctypes.c_char_p.in_dll(ctypes.CDLL(name), "__gmp_version").value or b"").decode()}


def _microseconds(call: Callable[[], object]) -> float:
    """Of the best round, which is the one least disturbed by other jobs."""
    timer = Timer(call)
    calls = max(1, round(_ROUND_SECONDS / timer.timeit(1)))
    return 1e6 * min(timer.repeat(_ROUNDS, calls)) / calls
