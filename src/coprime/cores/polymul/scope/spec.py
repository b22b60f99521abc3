# SPDX-License-Identifier: Apache-2.0
"""The SCOPE multipliers: one shared table of multiples, and lanes that only pick and add."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from random import Random
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.polymul.scope.command import HalvedProduct, ScopeProduct
from coprime.cores.polymul.scope.segments import Segments, segment_widths
from coprime.cores.polymul.spec import Polymul
from coprime.errors import InputError
from coprime.model.design import Datasheet, Design
from coprime.model.frames import ceil_div
from coprime.model.options import DERIVED, Count

PAPER = (
    'Tu, Bai, Xiong and Xie, "Novel Schoolbook-Originated Polynomial Multiplication '
    'Accelerators for NTRU-based PQC"'
)


class Scope(Polymul):
    """What SCOPE-I and SCOPE-II share: the tables, the lanes and the reduction of the results."""

    segments: Segments = Field(
        default="2",
        description="Bits of a lane's coefficient for each multiplexer: one width, or a list (4,4,3,3)",
    )

    @model_validator(mode="after")
    def _segments_fit(self) -> Self:
        segment_widths(self.segments, self.coefficient_bits)
        return self

    @property
    def segment_bounds(self) -> list[int]:
        """The lowest bit of each segment, and then the width of a coefficient."""
        return [0, *accumulate(segment_widths(self.segments, self.coefficient_bits))]

    @property
    def kred_rounds(self) -> int:
        """How often K-red folds a table entry, or 0 where it is of no use.

        For q = k 2^m + 1 a round takes m bits off a product. It serves if at most two rounds leave
        at most 2 bits too many, which a handful of candidates corrects.
        """
        if self.q_is_power_of_two:
            return 0
        m = self._power_of_two_in_q_minus_1.bit_length() - 1
        return next((rounds for rounds in (1, 2) if self.coefficient_bits - rounds * m <= 2), 0)

    @property
    def table_factor(self) -> int:
        """The factor that K-red leaves in every table entry."""
        return pow((self.q - 1) // self._power_of_two_in_q_minus_1, self.kred_rounds, self.q)

    @property
    def reduces_at_port(self) -> bool:
        return self.q_is_power_of_two

    @property
    @abstractmethod
    def drain_cycles(self) -> int:
        """From the step that asks for a beat of r until the port shows it."""

    @property
    @abstractmethod
    def cycles(self) -> int:
        """From the first beat of b to the first of r, if b arrives without a pause."""

    @property
    def cycles_to_queue(self) -> int:
        return self.drain_cycles - 2

    def build_commands(self) -> Sequence[ScopeProduct]:
        return [ScopeProduct(self)]

    def heaviest_pair(self) -> tuple[int, int]:
        """A lane's coefficient and a streamed one whose table entries have nearly the largest sum.

        The accumulators are not reduced, so these, not q - 1, are what fills their top bits.
        """
        rng, bounds, factor = Random(self.q), self.segment_bounds, self.table_factor
        masks = [(1 << high) - (1 << low) for low, high in pairwise(bounds)]
        pairs = [(rng.randrange(self.q), rng.randrange(self.q)) for _ in range(4096)]
        return max(
            pairs, key=lambda pair: sum((pair[0] & mask) * pair[1] * factor % self.q for mask in masks)
        )

    @property
    def _power_of_two_in_q_minus_1(self) -> int:
        return (self.q - 1) & -(self.q - 1)

    @property
    def _table_cycles(self) -> int:
        return 1 if self.q_is_power_of_two else 4 if self.kred_rounds == 2 else 3

    @property
    def _cycles_after_tables(self) -> int:
        """The broadcast, the lanes' stages, the accumulator, the reduction, the queue and the port."""
        lane_stages = max(1, (len(self.segment_bounds) - 1) // 2)
        return lane_stages + (3 if self.q_is_power_of_two else 5)

    def _design(self, module: str, **more: int) -> Design:
        parameters = {
            "N": self.n,
            "Q": self.q,
            "NEGACYCLIC": self.negacyclic,
            **more,
            "CUTS": sum(1 << lsb for lsb in self.segment_bounds[:-1]),
            "KRED_ROUNDS": self.kred_rounds,
            "UNSCALE": pow(self.table_factor, -1, self.q),
        }
        return Design(module, parameters, keep_hierarchy=("cp_polymul_scope_group",))

    def _datasheet(self, structure: str, more_limits: str = "") -> Datasheet:
        if self.q_is_power_of_two:
            reduction = "As q is a power of two, there is no reduction logic."
        else:
            means = f"K-red, which leaves a factor {self.table_factor}" if self.kred_rounds else "look-up"
            reduction = (
                f"The multiples are reduced by {means}. Sums are reduced once, as they leave, to the "
                "plain product."
            )
        widths = ", ".join(map(str, segment_widths(self.segments, self.coefficient_bits)))
        return Datasheet(
            method=(
                f"{structure} The multiples of each streamed coefficient are computed once. Every lane "
                f"picks among them with segments of {widths} bits of its own coefficient, and adds. "
                f"{reduction} No DSP is used. After {PAPER}."
            ),
            timing=(
                f"Constant. The first beat of r comes {self.cycles} cycles after the first of b, and an "
                f"operation takes {self.cycle_limit} cycles in all if neither side pauses. The next "
                "frame's a may arrive while r leaves."
            ),
            limits=f"{self.port_limits} {more_limits}".strip(),
        )


class Scope1(Scope):
    """SCOPE-I: a rotating ring of n accumulators, and up to n lanes that add to them."""

    summary: ClassVar[str] = "Schoolbook on n lanes in about n cycles, or folded onto fewer; any ring, no DSP"
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"n": 4, "q": 97},
        {"n": 7, "q": 46, "lanes": 2, "segments": "1"},
        {"n": 18, "q": 32, "lanes": 17, "segments": "3,2"},
        {"n": 5, "q": 41, "ring": "cyclic", "segments": "4"},
    )

    arch: Literal["scope1"] = Field(default="scope1", description="Architecture")
    lanes: Count = Field(
        default=DERIVED, ge=1, le=1024, description="Lanes: n by default; L take n*n/L cycles"
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"lanes": options["n"]}

    @model_validator(mode="after")
    def _lanes_fit(self) -> Self:
        if self.lanes > self.n:
            raise InputError(f"--lanes {self.lanes} is more than n; give {self.n} at most")
        return self

    @property
    def passes(self) -> int:
        """How often b goes past the lanes."""
        return ceil_div(self.n, self.lanes)

    @property
    def drain_cycles(self) -> int:
        feed = 1 if self.passes == 1 else 3
        return feed + self._table_cycles + self._cycles_after_tables

    @property
    def cycles(self) -> int:
        return self.passes * self.n + self.drain_cycles

    def design(self) -> Design:
        return self._design("cp_polymul_scope1", LANES=self.lanes)

    def datasheet(self) -> Datasheet:
        if self.passes == 1:
            return self._datasheet("SCOPE-I: the lanes hold a, and b streams past a ring of accumulators.")
        return self._datasheet(
            f"SCOPE-I, folded: {self.lanes} lanes hold a block of a at a time, and b passes a ring of "
            f"accumulators {self.passes} times. The operands and the rest of the ring are in RAM."
        )


class Scope2(Scope):
    """SCOPE-II: three Toeplitz products of half the size, two coefficients a beat."""

    summary: ClassVar[str] = "Three Toeplitz products on 3n/2 lanes in about n/2 cycles; any ring, no DSP"
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"n": 4, "q": 13},
        {"n": 5, "q": 46},
        {"n": 35, "q": 8, "ring": "cyclic", "segments": "1"},
        {"n": 6, "q": 41, "segments": "1"},
    )

    arch: Literal["scope2"] = Field(default="scope2", description="Architecture")

    @property
    def per_beat(self) -> int:
        return 2

    @property
    def drain_cycles(self) -> int:
        return 1 + max(3, self._table_cycles) + self._cycles_after_tables

    @property
    def cycles(self) -> int:
        return self.polynomial_beats + self.drain_cycles

    def build_commands(self) -> Sequence[HalvedProduct]:
        return [HalvedProduct(self)]

    def design(self) -> Design:
        return self._design("cp_polymul_scope2")

    def datasheet(self) -> Datasheet:
        padding = "The upper field of a polynomial's last beat is ignored on input and zero on output."
        return self._datasheet(
            "SCOPE-II: three Toeplitz products of half the size run side by side, each on a ring of "
            "accumulators whose lanes switch to a new diagonal one by one, and two additions combine them.",
            padding if self.n % 2 else "",
        )
