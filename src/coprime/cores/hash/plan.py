# SPDX-License-Identifier: Apache-2.0
"""What the hash core's options come to."""

from dataclasses import dataclass

from coprime.cores.hash.functions import FUNCTIONS, Function

FAMILIES = {"sha256": "sha256", "sha512": "sha512", "sha3": "sha3-256"}
"""In the order of their bits in `ENGINES`, each with the function that users most often mean by it."""

WIPE_CYCLES = 20
"""From the last beat of an answer, or from a reset: the queue's 17, and the cycles that start them."""


@dataclass(frozen=True)
class Plan:
    """The functions of a build, or those of them that one command takes."""

    functions: tuple[Function, ...]
    """By code."""

    @classmethod
    def of(cls, families: list[str]) -> "Plan":
        """Every function of some families."""
        return cls(tuple(each for each in FUNCTIONS if each.family in families))

    def with_length(self, chosen: bool) -> "Plan":
        """The functions whose digest has a length that the user chooses, or the others."""
        return Plan(tuple(each for each in self.functions if bool(each.digest_bytes) != chosen))
