# SPDX-License-Identifier: Apache-2.0
"""What the divstep architecture adds to the extended-GCD command."""

from collections.abc import Iterator
from random import Random

from coprime.cores.xgcd.command import Gcd
from coprime.cores.xgcd.divstep import model as divstep_model
from coprime.cores.xgcd.divstep.plan import DivstepPlan
from coprime.model.frames import Operands, Outcome, Status


class DivstepGcd(Gcd[DivstepPlan]):
    """Its time, its choice of coefficients and its own hard cases."""

    @property
    def cycle_limit(self) -> int:
        if self.plan.op == "inverse":
            return self.plan.worst_cycles + 2 * self.plan.operand_words
        # Before x and before y: send one result, wait up to a pass for word 0, and copy the next.
        turn = self.plan.read_latency + self.plan.result_words + 2 * self.plan.pass_cycles
        return self.plan.operand_words + self.plan.worst_cycles + 2 * turn + self.plan.result_words

    def bezout(self, a: int, b: int) -> tuple[int, int, int]:
        return divstep_model.bezout(a, b)

    def reference(self, operands: Operands) -> Outcome:
        if self.plan.odd_modulus and operands["b"] % 2 == 0:
            return Outcome(Status.BAD_OPERAND)
        return super().reference(operands)

    def random_operands(self, rng: Random) -> Operands:
        operands = super().random_operands(rng)
        if self.plan.odd_modulus and rng.randrange(16):
            return {"a": operands["a"], "b": operands["b"] | 1}
        return operands

    def corner_cases(self) -> Iterator[Operands]:
        yield from super().corner_cases()
        bits, word = self.plan.bits, self.plan.word
        a, b = divstep_model.slow_pair(bits)
        yield {"a": a, "b": b}
        for twos in sorted({word - 1, word, word + 1, bits - 3}):  # For the rotators
            if twos <= bits - 3:
                yield {"a": (1 << bits) - (1 << twos), "b": 6 << twos}
