# SPDX-License-Identifier: Apache-2.0
"""The lean architecture's frames: per-key constants, then plain binary numbers."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from coprime.cores.rns.command import Modular
from coprime.cores.rns.lean import bases as lean_bases
from coprime.cores.rns.lean.bases import RESIDUE_BITS
from coprime.cores.rns.lean.shape import BEAT_BITS
from coprime.model.commands import PortCase
from coprime.model.frames import Layout, Operands, Slot

if TYPE_CHECKING:
    from coprime.cores.rns.lean.spec import Lean


_CONSTANTS = {
    "key_a": "`key_factors_a[i]` / n mod `base_a[i]`",
    "key_b": "n mod `base_b[i]`",
    "square_a": "(A^2 mod n) mod `base_a[i]`",
    "square_b": "`key_factors_b[i]` * (A^2 mod n) mod `base_b[i]`",
}


class LeanModular(Modular):
    """The host adds the constants of n; the core converts everything else."""

    spec: "Lean"

    @cached_property
    def input_layout(self) -> Layout:
        channels, beats = self.spec.bases.channels, self.spec.shape.beats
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
            BEAT_BITS, (Slot("r", 0, BEAT_BITS, self.spec.shape.beats, meaning=self.results[0].meaning),)
        )

    def encode(self, operands: Operands) -> list[int]:
        return self.input_layout.pack(
            {**operands, **lean_bases.key_constants(self.spec.bases, operands["n"])}
        )

    @property
    def cycle_limit(self) -> int:
        return (
            self.input_layout.beats
            + self.spec.scheduled_cycles((1 << self.spec.bits) - 1)
            + self.spec.shape.beats
        )

    def port_cases(self) -> Iterator[PortCase]:
        n = self.spec.bases.usable_modulus((1 << self.spec.bits) - 3)
        good = self._named(n, n - 1, 3)
        frame = self.encode(good)
        spare = self.spec.shape.beats * BEAT_BITS - self.spec.bits
        constants = len(_CONSTANTS) * self.spec.bases.channels
        noisy = [beat | (1 << BEAT_BITS) - (1 << RESIDUE_BITS) for beat in frame[:constants]]
        numbers = {name: value | ((1 << spare) - 1) << self.spec.bits for name, value in good.items()}
        padded = self.input_layout.pack({**self.spec.key_constants(n), **numbers})
        yield PortCase(noisy + padded[constants:], good)
        for name in ("x",) if self.spec.op == "exp" else ("a", "b"):
            for value in (n, n + 1):
                yield PortCase(self.encode({**good, name: value}))
