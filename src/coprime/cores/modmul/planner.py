# SPDX-License-Identifier: Apache-2.0
"""Chooses the plan with the least estimated area, within the user's budget."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from coprime.cores.modmul import striped
from coprime.cores.modmul.chains import LINK_BITS
from coprime.cores.modmul.plan import MAX_FOLDS, Plan
from coprime.errors import InputError
from coprime.model.devices import Dsp

Leaves = Literal["karatsuba", "striped"]
Tables = Literal["tree", "chained"]

TABLE_BITS = range(2, 13)
MAX_ROM_BITS = 1 << 28
"""About the block RAM of the largest FPGAs; as hex files, 64 MB."""
SURE_SAVING = 0.1
"""The least share of LUTs that stripes and chains must save by the estimate. Synthesis finds savings in a
sparse modulus's tree that the estimate misses, enough to turn a smaller gain into a loss."""


@dataclass(frozen=True)
class Request:
    """What the user has fixed. None leaves the choice, or the budget, open."""

    modulus: int
    bits: int
    dsp: Dsp
    folds: int | None = None
    table_bits: int | None = None
    max_dsp: int | None = None
    max_bram: int | None = None
    leaves: Leaves | None = None
    tables: Tables | None = None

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
    if request.tables == "chained" and request.table_bits not in (None, LINK_BITS):
        raise InputError(
            f"--tables chained has no tables of {request.table_bits} bits to choose; "
            f"the nearest that works is --table-bits {LINK_BITS}"
        )
    possible = [plan for plan in _every_plan(request) if plan.rom_bits <= MAX_ROM_BITS]
    fitting = [plan for plan in possible if request.matches(plan) and request.affords(plan)]
    if not fitting:
        raise InputError(_why_none_fits(request, possible))
    plainest = min(fitting, key=lambda plan: (plan.stripes is not None, plan.chained, plan.elut))
    # Stripes and chains suit AMD's blocks and LUTs.
    if request.dsp not in striped.AMD:
        return plainest
    surely_smaller = [plan for plan in fitting if plan.luts <= (1 - SURE_SAVING) * plainest.luts]
    prompt = [
        plainest,
        *(plan for plan in surely_smaller if plan.datapath_cycles <= plainest.datapath_cycles),
    ]
    same_leaves = [plan for plan in prompt if (plan.stripes is None) == (plainest.stripes is None)]
    return _improved(_improved(plainest, same_leaves), prompt)


def _improved(start: Plan, plans: list[Plan]) -> Plan:
    """The cheapest plan with no more LUTs and no more DSP blocks. A trade is for the user to ask for."""
    no_larger = (plan for plan in plans if plan.luts <= start.luts and plan.dsp_blocks <= start.dsp_blocks)
    return min(no_larger, key=lambda plan: plan.elut)


def _every_plan(request: Request) -> Iterator[Plan]:
    """With the leaves and the form of tables asked for."""
    for folds in range(MAX_FOLDS + 1):
        plain = Plan(request.modulus, request.bits, request.dsp, folds, LINK_BITS)
        multipliers = [] if request.leaves == "striped" else [plain]
        multipliers += [] if request.leaves == "karatsuba" else [with_stripes(plain, request.max_dsp)]
        for plan in multipliers:
            if request.tables != "chained":
                yield from (replace(plan, table_bits=table_bits) for table_bits in TABLE_BITS)
            if request.tables != "tree":
                yield replace(plan, chained=True)


def with_stripes(plan: Plan, max_dsp: int | None) -> Plan:
    """The plan with striped leaves, and as many stripes as the budget leaves room for."""
    most = striped.most_stripes(plan.bits)
    if max_dsp is None:
        return replace(plan, stripes=most)
    fitting = bisect_right(range(1, most + 1), max_dsp, key=lambda n: replace(plan, stripes=n).dsp_blocks)
    return replace(plan, stripes=fitting)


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
            shape += f" --leaves {request.leaves}" if request.leaves else ""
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
