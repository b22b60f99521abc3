# SPDX-License-Identifier: Apache-2.0
"""The ring's frames, which carry residues, and its bit-exact model."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from coprime.cores.rns.bases import WIDTH
from coprime.cores.rns.command import Modular
from coprime.cores.rns.extensions import from_residues
from coprime.cores.rns.montgomery import Multiplier
from coprime.cores.rns.ring.code import Routine
from coprime.cores.rns.ring.plan import EXPONENT_WORD, RingPlan, in_both_bases
from coprime.errors import CheckError
from coprime.model.commands import PortCase
from coprime.model.frames import Frame, Layout, Operands, Slot, Status, ceil_div

_DATA_BITS = 24


class RingModular(Modular[RingPlan]):
    """The host converts to residues and back."""

    @cached_property
    def input_layout(self) -> Layout:
        lists = {"key_a": "-w_i / n mod a_i", "key_b": "n mod b_i"}
        values = {name: name for name in self.plan.factors}
        if self.plan.op != "montmul":
            values = {"square": "(A^2 mod n)", **values}
        for name, value in values.items():
            lists |= {f"{name}_{base}": f"{value} mod {base}_i" for base in "ab"}
        slots = self._residue_slots(lists)
        if self.plan.op == "exp":
            words = ceil_div(self.plan.bits, EXPONENT_WORD)
            slots.append(
                Slot("e", len(slots) * self.plan.bases.channels, EXPONENT_WORD, words, meaning="the exponent")
            )
        return Layout(_DATA_BITS, tuple(slots))

    @cached_property
    def output_layout(self) -> Layout:
        bases = "ab" if self.plan.op == "montmul" else "a"
        lists = {f"z_{base}": f"z mod {base}_i, where z is r or r + n" for base in bases}
        return Layout(_DATA_BITS, tuple(self._residue_slots(lists)))

    def _residue_slots(self, meanings: Mapping[str, str]) -> list[Slot]:
        k = self.plan.bases.channels
        return [
            Slot(name, index * k, WIDTH, k, "list", meaning=meaning)
            for index, (name, meaning) in enumerate(meanings.items())
        ]

    @property
    def last_operand_beat(self) -> int:
        return self.input_layout.slots[-1 if self.plan.op == "exp" else -2].first_beat

    @property
    def cycle_limit(self) -> int:
        multiplications = 2 * self.plan.bits + 2 if self.plan.op == "exp" else 2
        others = sum(self.plan.program.cycles(routine) for routine in Routine if routine != Routine.MULTIPLY)
        return multiplications * self.plan.program.cycles(Routine.MULTIPLY) + 4 * others

    def encode(self, operands: Operands) -> Sequence[int]:
        values: dict[str, Any] = {**operands, **self.plan.key_constants(operands["n"])}
        for name in self.plan.factors:
            values |= in_both_bases(self.plan.bases, name, operands[name])
        return self.input_layout.pack(values)

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        z = from_residues(self.output_layout.unpack(beats)["z_a"], self.plan.bases.a)
        if z >= 2 * operands["n"] or self._result_beats(z) != list(beats):
            raise CheckError("the result's residues are not those of one number below 2n")
        return {"r": z % operands["n"]}

    def predict(self, operands: Operands) -> Frame:
        return Frame(Status.OK, self._result_beats(self._model(operands)))

    def _result_beats(self, z: int) -> list[int]:
        return list(self.output_layout.pack(in_both_bases(self.plan.bases, "z", z)))

    def _model(self, operands: Operands) -> int:
        """z, by the multiplications that `cp_rns_ring_script.sv` calls for."""
        times = Multiplier(operands["n"], self.plan.bases)
        if self.plan.op == "montmul":
            return times(operands["a"], operands["b"])
        square = pow(self.plan.bases.a.product, 2, operands["n"])
        if self.plan.op == "mul":
            return times(times(operands["a"], square), operands["b"])
        x, e = times(operands["x"], square), operands["e"]
        if self.plan.constant_time:
            one = times(1, square)
            z = times(one, x if e >> (self.plan.bits - 1) else one)
            for place in reversed(range(self.plan.bits - 1)):
                z = times(times(z, z), x if e >> place & 1 else one)
            return times(z, 1)
        z = x
        for place in reversed(range(e.bit_length() - 1)):
            z = times(z, z)
            z = times(z, x) if e >> place & 1 else z
        return times(z, 1) if e else 1

    def port_cases(self) -> Iterator[PortCase]:
        n = self.plan.bases.usable_modulus((1 << self.plan.bits) - 1)
        operands = self._named(n, 0, 0) if self.plan.op == "exp" else self._named(n, 0, n - 1)
        # A zero residue may come as the modulus itself.
        values = self.input_layout.unpack(self.encode(operands))
        name = self.operands[1].name
        values |= {f"{name}_a": self.plan.bases.a.moduli, f"{name}_b": self.plan.bases.b.moduli}
        yield PortCase(self.input_layout.pack(values), operands)
        # Every bit outside the slots is ignored, and so is the exponent above `bits`.
        operands = self._named(n, n - 2, 5)
        ones = {slot.name: [(1 << WIDTH) - 1] * slot.count for slot in self.input_layout.slots}
        used = self.input_layout.pack({**ones, "e": (1 << self.plan.bits) - 1})
        beats = zip(self.encode(operands), used, strict=True)
        yield PortCase([beat | ~mask & (1 << _DATA_BITS) - 1 for beat, mask in beats], operands)
