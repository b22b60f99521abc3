# SPDX-License-Identifier: Apache-2.0
"""The registers' names, and where each lies in the register file."""

from dataclasses import dataclass

from coprime.cores.rsa.shape import BEAT_BITS, EXPONENT_WORD, Size, beats_of

HALF_WINDOW_BITS = 5
FULL_WINDOW_BITS = 4

HALF_TABLE = tuple(f"h{power}" for power in range(1, 1 << HALF_WINDOW_BITS, 2))
"""The odd powers of x modulo a prime."""
FULL_TABLE = tuple(f"f{power}" for power in range(1, 1 << FULL_WINDOW_BITS, 2))
"""The odd powers modulo n. They lie over the other table."""

RAISED = {"x_up": "x", "work_up": "work"}
"""Each starts at a word of zeros below another register, and so reads as that one times 2^WORD."""

_PRIVATE = ("n", "q", "dp", "qinv", "m2")


def _numbered(names: tuple[str, ...], count: int) -> tuple[str, ...]:
    return (*names, *(f"unused_{names[0]}_{i}" for i in range(len(names), count)))


def _table(names: tuple[str, ...], *guests: str) -> tuple[str, ...]:
    return (*_numbered((*names[1:], *guests), 15), names[0])


NAMES = (
    *_numbered(("e", "work", "one", "modulus", "x", "k", *RAISED, "d", *_PRIVATE), 32),
    *_table(HALF_TABLE),
    *_table(FULL_TABLE, "p"),
)
"""By number. `cp_rsa_pkg.sv` knows those of `work` and `one`, the order within a table, and that only
those below 32 have the room of a full number."""


@dataclass(frozen=True)
class RegisterFile:
    """The address of each register that a build has, and the bits of an address."""

    bases: dict[str, int]
    address_bits: int


def lay_out(bits: int, full: Size, half: Size | None) -> RegisterFile:
    """The registers of a build, which has no `half` if it is public only.

    Numbers modulo a prime get the room of a full one, all zero above them, so that they may be read at
    either size. Only p and the table of powers do not. The exponents e and d start at 0 and at a power of
    two, so that the number of a bit is its address.
    """
    bases = {"e": 0}

    def place(names: tuple[str, ...], start: int, words: int) -> int:
        bases.update({name: start + i * words for i, name in enumerate(names)})
        return start + len(names) * words

    e_words = beats_of(bits) * BEAT_BITS // EXPONENT_WORD
    second_exponent = max(1 << (e_words - 1).bit_length(), 4)
    end = place(("d",), second_exponent, full.words) if half else e_words
    for raised, name in RAISED.items():
        bases[raised] = end
        end = place((name,), end + 1, full.words)
    end = place(("modulus", "k"), end, full.words)
    if half:
        tables = place(("p",), place(("one", *_PRIVATE), end, full.words), half.words)
        end = max(place(HALF_TABLE, tables, half.words), place(FULL_TABLE, tables, full.words))
    return RegisterFile(bases, max(end - 1, second_exponent).bit_length())
