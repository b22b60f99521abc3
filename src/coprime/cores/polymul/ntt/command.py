# SPDX-License-Identifier: Apache-2.0
"""What the transform architecture adds to the multiplier's command."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from coprime.cores.polymul.command import Product
from coprime.cores.polymul.ntt.corners import growth_cases
from coprime.model.commands import PortCase
from coprime.model.frames import Operands

if TYPE_CHECKING:
    from coprime.cores.polymul.ntt.spec import Ntt


class NttProduct(Product):
    """Its time, and the operands that drive its lazy sums to their bounds."""

    spec: "Ntt"

    @property
    def cycle_limit(self) -> int:
        return self.spec.program.total_cycles

    def corner_cases(self) -> Iterator[Operands]:
        shared = super().corner_cases()
        yield from islice(shared, 2)
        yield from growth_cases(self.spec.program.transform, self.spec.program.widths.radix)
        yield from shared

    def port_cases(self) -> Iterator[PortCase]:
        yield from super().port_cases()
        full = {name: [(1 << self.spec.field_bits) - 1] * self.spec.n for name in "ab"}
        yield PortCase(self.input_layout.pack(full), self.validate_operands(full))
