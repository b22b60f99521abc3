# SPDX-License-Identifier: Apache-2.0
"""The registers' names, and where each lies in the register file."""

from dataclasses import dataclass

from coprime.cores.rsa.shape import BEAT_BITS, EXPONENT_WORD, Size, beats_of

WINDOW_BITS = 4
HALF_TABLE = tuple(f"h{i}" for i in range(1 << WINDOW_BITS))
"""The powers of x modulo a prime."""
FULL_TABLE = tuple(f"f{i}" for i in range(1 << WINDOW_BITS))
"""The powers modulo n. They lie over the other table, and from `f4` on over the private key too."""

_ALWAYS = ("n", "x", "work", "k")
_PRIVATE = ("p", "q", "dp", "dq", "qinv", "prime", "m2", "r")
NAMES = (*HALF_TABLE, *FULL_TABLE, "e", *_ALWAYS, *_PRIVATE)


@dataclass(frozen=True)
class RegisterFile:
    """The address of each register that a build has, and the bits of an address."""

    bases: dict[str, int]
    address_bits: int


def lay_out(full: Size, half: Size | None) -> RegisterFile:
    """The registers of a build, which has no `half` if it is public only.

    Numbers modulo a prime get the room of a full one, all zero above them, so that they may be read at
    either size. Only the table of powers does not.
    """
    bases: dict[str, int] = {}

    def place(names: tuple[str, ...], start: int, words: int) -> int:
        bases.update({name: start + i * words for i, name in enumerate(names)})
        return start + len(names) * words

    end = place(("e",), 0, beats_of(full.bits) * BEAT_BITS // EXPONENT_WORD)
    end = tables = place(_ALWAYS, end, full.words)
    if half:
        key = max(place(HALF_TABLE, tables, half.words), tables + 4 * full.words)
        end = max(place(_PRIVATE, key, full.words), place(FULL_TABLE, tables, full.words))
    return RegisterFile(bases, (end - 1).bit_length())
