# SPDX-License-Identifier: Apache-2.0
"""What the engine's datasheet says of its method, timing and limits."""

from coprime.cores.ntt.plan import Plan
from coprime.cores.ntt.timing import Job
from coprime.model.design import Datasheet


def datasheet_of(plan: Plan) -> Datasheet:
    """The parts of the datasheet that only the core knows."""
    multiplier = plan.multiplier
    return Datasheet(
        method=(
            f"Polynomials are modulo x^{plan.n} {'-' if plan.algebra.cyclic else '+'} 1 and q = {plan.q}. "
            f"The root of unity is {plan.algebra.root}, of order {plan.algebra.order}. {_form(plan)} "
            f"No scaling is left to the host. Each of the {plan.lanes} lane(s) is a butterfly with "
            f"{multiplier.dsp_blocks} multiplier(s); products are reduced by "
            f"{'table look-ups' if multiplier.tables else 'shifts'} and additions."
        ),
        timing=(
            "Constant time: the handshakes depend on the first beat alone. No result leaves before the last "
            "input beat, and the next frame is accepted in the cycle after the last result beat. When the "
            f"ports never wait:\n\n{_cycles(plan)}"
        ),
        limits=(
            "A coefficient of q or more gives bad-operand. The first beat's unused bits are ignored. "
            f"`matvec` takes 1 to {plan.max_rows} row(s) and 1 to {plan.max_columns} column(s); other sizes "
            "get one beat of bad-frame."
        ),
    )


def _form(plan: Plan) -> str:
    if plan.algebra.cyclic:
        return "Entry i of the NTT form of a is a(root^bitreverse(i))."
    if plan.algebra.degree == 1:
        return "As in FIPS 204, entry i of the NTT form of a is a(root^(2 bitreverse(i) + 1))."
    return (
        "As in FIPS 203, entries 2i and 2i + 1 of the NTT form of a are the coefficients of a modulo "
        "x^2 - root^(2 bitreverse(i) + 1)."
    )


def _cycles(plan: Plan) -> str:
    jobs = {"`forward`": Job(transforms=True), "`inverse`": Job(inverts=True)}
    for rows, columns in sorted({(1, 1), (plan.max_rows, plan.max_columns)}):
        for form, plain in (("plain", True), ("NTT form", False)):
            job = Job(rows, columns, transforms=plain, multiplies=True, inverts=plain)
            jobs[f"`matvec` {rows} x {columns}, {form} in and out"] = job
    lines = [f"| {name} | {plan.timing.total_cycles(job):,} |" for name, job in jobs.items()]
    return "\n".join(["| Command | `total_cycles` |", "|---|---|", *lines])
