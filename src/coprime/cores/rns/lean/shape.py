# SPDX-License-Identifier: Apache-2.0
"""How the lean architecture's vectors and matrices are cut to fit its lanes."""

from dataclasses import dataclass

from coprime.cores.rns.lean.bases import RESIDUE_BITS
from coprime.model.frames import ceil_div

WORD_BITS = 16
BEAT_BITS = 32


@dataclass(frozen=True)
class Shape:
    """A vector has `channels` + 1 elements: OSBE's digit v, then the residues."""

    bits: int
    channels: int
    lanes: int
    checks_constants: bool = False
    """Whether the ROMs hold what the check of the per-key constants needs."""

    @property
    def beats(self) -> int:
        """The length of a binary number on a port."""
        return ceil_div(self.bits, BEAT_BITS)

    @property
    def groups(self) -> list[range]:
        """The elements that the lanes compute in each pass over a matrix."""
        elements = range(self.channels + 1)
        return [elements[first : first + self.lanes] for first in elements[:: self.lanes]]

    @property
    def blocks(self) -> int:
        """The pieces in which a number and its sign word are converted. Lane 0 is busy with v."""
        return ceil_div(2 * self.beats + 1, self.lanes - 1)

    @property
    def block(self) -> int:
        """The words in each of those."""
        return ceil_div(2 * self.beats + 1, self.blocks)

    @property
    def index_bits(self) -> int:
        """The width of an element's address."""
        return self.channels.bit_length()

    @property
    def low_bits(self) -> int:
        """The bits of a lane's sum that lie below the residue-sized part that is folded."""
        return RESIDUE_BITS - 1 + self.index_bits

    def digits(self, group: int) -> range:
        """The elements that an extension's pass has rows for. Only the first, which finds v, needs y_k."""
        return range(self.channels + (group == 0))

    def extension_row(self, from_b: bool, group: int) -> int:
        """Where a pass of an extension starts in the matrix ROM: A to B comes first, then B to A."""
        return from_b * (len(self.groups) * self.channels + 1) + group * self.channels + (group > 0)

    def conversion_row(self, group: int) -> int:
        """Where a pass of the conversion from binary starts. These follow the extensions."""
        return 2 * self.extension_row(True, 0) + group * self.block
