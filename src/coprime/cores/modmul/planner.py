# SPDX-License-Identifier: Apache-2.0
"""Chooses the fold count and table size with the least estimated area, within the user's budget."""

from dataclasses import dataclass
from functools import lru_cache

from coprime.cores.modmul.plan import MAX_FOLDS, Plan
from coprime.errors import InputError

TABLE_BITS = range(2, 13)
MAX_ROM_BITS = 1 << 28
"""About the block RAM of the largest FPGAs; as hex files, 64 MB."""


@dataclass(frozen=True)
class Request:
    """What the user has fixed. None leaves the choice, or the budget, open."""

    modulus: int
    bits: int
    dsp: str
    folds: int | None = None
    table_bits: int | None = None
    max_dsp: int | None = None
    max_bram: int | None = None

    def matches(self, plan: Plan) -> bool:
        """Whether a plan has the fold count and table size asked for."""
        return self.folds in (None, plan.fold_count) and self.table_bits in (None, plan.table_bits)

    def affords_dsp(self, plan: Plan) -> bool:
        """Whether a plan is within --max-dsp."""
        return self.max_dsp is None or plan.dsp_blocks <= self.max_dsp

    def affords(self, plan: Plan) -> bool:
        """Whether a plan is within both budgets."""
        return self.affords_dsp(plan) and (self.max_bram is None or plan.bram18 <= self.max_bram)

    def distance(self, plan: Plan) -> int:
        """How many steps a plan is from the fold count and table size asked for."""
        pairs = ((self.folds, plan.fold_count), (self.table_bits, plan.table_bits))
        return sum(abs(asked - planned) for asked, planned in pairs if asked is not None)


@lru_cache(maxsize=64)
def choose(request: Request) -> Plan:
    """The cheapest plan that meets the request, or `InputError` naming the nearest request that works."""
    every = (
        Plan(request.modulus, request.bits, request.dsp, folds, table_bits)
        for folds in range(MAX_FOLDS + 1)
        for table_bits in TABLE_BITS
    )
    possible = [plan for plan in every if plan.rom_bits <= MAX_ROM_BITS]
    fitting = [plan for plan in possible if request.matches(plan) and request.affords(plan)]
    if not fitting:
        raise InputError(_why_none_fits(request, possible))
    return min(fitting, key=lambda plan: plan.elut)


def _why_none_fits(request: Request, possible: list[Plan]) -> str:
    matching = [plan for plan in possible if request.matches(plan)]
    if not matching:
        cause = f"--table-bits {request.table_bits} needs more than {MAX_ROM_BITS >> 20} Mbit of tables"
        fixes = []
    else:
        least = min([plan for plan in matching if request.affords_dsp(plan)] or matching, key=_blocks)
        if request.affords_dsp(least):
            cause = f"--max-bram {request.max_bram} is too few for --table-bits {least.table_bits}"
            fixes = [f"--max-bram {least.bram18}"]
        else:
            least = min(matching, key=lambda plan: (plan.dsp_blocks, plan.bram18))
            shape = f"--bits {request.bits} --folds {least.fold_count} --dsp {request.dsp}"
            cause = f"--max-dsp {request.max_dsp} is too few for {shape}"
            fixes = [_budget_for(request, least)]
    affordable = [plan for plan in possible if request.affords(plan)]
    if affordable or not fixes:
        nearest = min(affordable or possible, key=lambda plan: (request.distance(plan), plan.elut))
        options = f"--folds {nearest.fold_count} --table-bits {nearest.table_bits}"
        fixes.append(f"{options} {_budget_for(request, nearest)}".strip())
    return f"{cause}; the nearest that works is {', or '.join(fixes)}"


def _blocks(plan: Plan) -> int:
    return plan.bram18


def _budget_for(request: Request, plan: Plan) -> str:
    budgets = (
        ("--max-dsp", request.max_dsp, plan.dsp_blocks),
        ("--max-bram", request.max_bram, plan.bram18),
    )
    return " ".join(f"{flag} {need}" for flag, limit, need in budgets if limit is not None and need > limit)
