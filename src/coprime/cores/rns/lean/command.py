# SPDX-License-Identifier: Apache-2.0
"""The lean architecture's frames: per-key constants, then plain binary numbers."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from coprime.cores.rns.command import Modular
from coprime.cores.rns.lean.bases import RADIX, RESIDUE_BITS, key_constants
from coprime.cores.rns.lean.plan import LeanPlan
from coprime.cores.rns.lean.shape import BEAT_BITS
from coprime.model.commands import PortCase
from coprime.model.frames import Layout, Operands, Slot

_CONSTANTS = {
    "key_a": "`key_factors_a[i]` / n mod `base_a[i]`",
    "key_b": "n mod `base_b[i]`",
    "square_a": "(A^2 mod n) mod `base_a[i]`",
    "square_b": "`key_factors_b[i]` * (A^2 mod n) mod `base_b[i]`",
}


class LeanModular(Modular[LeanPlan]):
    """The host adds the constants of n; the core converts everything else."""

    @cached_property
    def input_layout(self) -> Layout:
        channels, beats = self.plan.bases.channels, self.plan.shape.beats
        constants = [
            Slot(
                name, i * channels, RESIDUE_BITS, channels, "list", meaning=f"{meaning}, as a signed residue"
            )
            for i, (name, meaning) in enumerate(_CONSTANTS.items())
        ]
        numbers = [
            Slot(
                operand.name, len(constants) * channels + i * beats, BEAT_BITS, beats, meaning=operand.meaning
            )
            for i, operand in enumerate(self.operands)
        ]
        return Layout(BEAT_BITS, (*constants, *numbers))

    @cached_property
    def output_layout(self) -> Layout:
        return Layout(
            BEAT_BITS, (Slot("r", 0, BEAT_BITS, self.plan.shape.beats, meaning=self.results[0].meaning),)
        )

    def encode(self, operands: Operands) -> Sequence[int]:
        return self.input_layout.pack({**operands, **key_constants(self.plan.bases, operands["n"])})

    @property
    def cycle_limit(self) -> int:
        longest = self.plan.scheduled_cycles((1 << self.plan.bits) - 1)
        return self.input_layout.beats + longest + self.output_layout.beats

    def port_cases(self) -> Iterator[PortCase]:
        n = self.plan.bases.usable_modulus((1 << self.plan.bits) - 3)
        good, constants = self._named(n, n - 1, 3), self.plan.key_constants(n)
        unused = (1 << BEAT_BITS) - RADIX
        noisy = {name: [field | unused for field in fields] for name, fields in constants.items()}
        spare = (1 << self.plan.shape.beats * BEAT_BITS) - (1 << self.plan.bits)
        yield PortCase(self.input_layout.pack(noisy | {name: good[name] | spare for name in good}), good)
        for name in self.plan.factors:
            for value in (n, n + 1):
                yield PortCase(self.encode({**good, name: value}))
        if self.plan.checks_constants:
            for wrong in self._wrong_constants(n):
                yield PortCase(self.input_layout.pack({**good, **wrong}))

    def _wrong_constants(self, n: int) -> Iterator[dict[str, list[int]]]:
        """One wrong bit in each list, at either end; then two lists that agree on a wrong A^2 mod n."""
        right = self.plan.key_constants(n)
        for name, place in zip(_CONSTANTS, (0, -1, -1, 0), strict=True):
            fields = right[name].copy()
            fields[place] ^= 1
            yield {**right, name: fields}
        yield key_constants(self.plan.bases, n, square=pow(self.plan.bases.a.product, 2, n) + 1)
