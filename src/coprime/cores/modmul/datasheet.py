# SPDX-License-Identifier: Apache-2.0
"""The modular multiplier's part of a datasheet."""

from coprime.cores.modmul import multiplier
from coprime.cores.modmul.plan import Plan
from coprime.model.design import Datasheet
from coprime.model.frames import ceil_div

_METHOD = """\
A Karatsuba multiplier forms a * b. Folds shorten the product, tables replace its remaining top bits
by their residues, and a choice between two multiples of the modulus finishes the reduction (Gribok,
Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction Techniques"). The result is
plain, not in Montgomery form."""


def describe(plan: Plan) -> Datasheet:
    """The datasheet of a plan."""
    timing = f"An operation can enter in every cycle, and its result leaves {plan.latency} cycles later. "
    if plan.backpressure:
        timing += (
            "While `m_axis_tready` is low, results wait in a queue, "
            "and `s_axis_tready` falls before the queue could overflow."
        )
    else:
        timing += (
            "**`m_axis_tready` is ignored**: each result shows for one cycle, and is lost if it is not "
            "taken then. `s_axis_tready` is always high."
        )
    limits = (
        f"a and b are any numbers below 2^{plan.bits}, also at or above the modulus; r is below the modulus. "
        "A frame with a one in a bit outside a and b gets bad-operand."
    )
    return Datasheet(_METHOD, timing, limits, {"Stages": _stages(plan, plan.latency)})


def _stages(plan: Plan, latency: int) -> str:
    n, width = plan.n, 2 * plan.bits
    product = len(plan.multiply_sizes)
    rows = [("Multiply", f"2 x {plan.bits}", width, product, plan.multiply_cycles, _tree(plan))]
    for number, fold in enumerate(plan.folds, 1):
        detail = f"top {fold.high} bits times 2^{fold.low} mod M; tiles: {fold.tiles} of {fold.tile} bits"
        detail += f"; trimmed for the tables: {fold.trimmed} bits" if fold.trimmed else ""
        rows.append((f"Fold {number}", str(width), fold.low + 1, fold.multipliers, fold.cycles, detail))
        width = fold.low + 1
    coarse = n + plan.levels
    tables = f"tables: {len(plan.tables)} of up to {1 << max(map(len, plan.tables))} x {n} bits; "
    tables += f"links in a chain: {plan.links}; " if plan.chained else ""
    tables += f"adder levels: {plan.tree_levels}"
    rows += [
        ("Tables", str(n + len(plan.exponents)), coarse, 0, plan.table_cycles, tables),
        (
            "Fine reduction",
            str(coarse),
            n,
            0,
            plan.fine_cycles,
            f"a window of {coarse - plan.window_lsb} bits",
        ),
        ("Ports", str(n), n, 0, latency - plan.datapath_cycles, "registers, and the queue if there is one"),
    ]
    lines = ["| Stage | Bits in | Bits out | Multipliers | Cycles | Detail |", "|---|---|---|---|---|---|"]
    lines += ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    total = (
        f"Planned in all: {plan.multipliers} multipliers in {plan.dsp_blocks} DSP blocks ({plan.dsp}), "
        f"{plan.bram18} block RAMs of 18 kbit and {plan.latency} cycles."
    )
    return "\n".join([*lines, "", total])


def _tree(plan: Plan) -> str:
    if tree := plan.striped_tree:
        stripes = sum(leaf.stripes for leaf in tree.leaves.elements())
        rows = sum(leaf.rows for leaf in tree.leaves.elements())
        leaves = f"striped leaves: {tree.leaves.total()}"
        return f"Karatsuba levels: {tree.levels}; {leaves}; stripes: {stripes}; rows of LUTs: {rows}"
    limb = plan.limb
    levels, leaf = multiplier.widest_leaf(plan.bits, limb)
    return f"Karatsuba levels: {levels}; widest leaf: {leaf} bits in {ceil_div(leaf, limb)} parts"
