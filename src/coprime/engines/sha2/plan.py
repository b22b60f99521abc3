# SPDX-License-Identifier: Apache-2.0
"""What a core must give `cp_sha2`, and how long that takes."""

from coprime.model.design import Rom
from coprime.schemes.sha2 import Sha2

KEPT_MODULES = ("cp_sha2_constants",)
"""For `Design.keep_hierarchy`."""

_ROM_INITIAL, _ROM_WORDS = 96, 128
_FOLDS = 4


def constants_rom(sha2: Sha2) -> Rom:
    """The contents of `cp_sha2_constants`."""
    words = sha2.constants + [0] * (_ROM_INITIAL - sha2.rounds)
    words += sha2.initial_value(truncated=False) + sha2.initial_value(truncated=True)
    return Rom(sha2.word, words + [0] * (_ROM_WORDS - len(words)))


def block_cycles(sha2: Sha2) -> int:
    """From one block to the next, if the words are never late."""
    return sha2.rounds + _FOLDS
