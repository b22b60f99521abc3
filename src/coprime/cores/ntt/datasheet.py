# SPDX-License-Identifier: Apache-2.0
"""What the engine's datasheet says of its method, timing and limits."""

from typing import TYPE_CHECKING

from coprime.cores.ntt.timing import Job
from coprime.model.design import Datasheet

if TYPE_CHECKING:
    from coprime.cores.ntt.spec import NttEngine


def datasheet_of(spec: "NttEngine") -> Datasheet:
    """The parts of the datasheet that only the core knows."""
    multiplier = spec.multiplier
    return Datasheet(
        method=(
            f"Polynomials are modulo x^{spec.n} {'-' if spec.algebra.cyclic else '+'} 1 and q = {spec.q}. "
            f"The root of unity is {spec.root}, of order {spec.algebra.order}. {_form(spec)} "
            f"No scaling is left to the host. Each of the {spec.lanes} lane(s) is a butterfly with "
            f"{multiplier.dsp_blocks} multiplier(s); products are reduced by "
            f"{'table look-ups' if multiplier.tables else 'shifts'} and additions."
        ),
        timing=(
            "Constant time: the handshakes depend on the first beat alone. No result leaves before the last "
            "input beat, and the next frame is accepted in the cycle after the last result beat. When the "
            f"ports never wait:\n\n{_cycles(spec)}"
        ),
        limits=(
            "A coefficient of q or more gives bad-operand. The first beat's unused bits are ignored. "
            f"`matvec` takes 1 to {spec.max_rows} row(s) and 1 to {spec.max_columns} column(s); other sizes "
            "get one beat of bad-frame."
        ),
    )


def _form(spec: "NttEngine") -> str:
    if spec.algebra.cyclic:
        return "Entry i of the NTT form of a is a(root^bitreverse(i))."
    if spec.algebra.degree == 1:
        return "As in FIPS 204, entry i of the NTT form of a is a(root^(2 bitreverse(i) + 1))."
    return (
        "As in FIPS 203, entries 2i and 2i + 1 of the NTT form of a are the coefficients of a modulo "
        "x^2 - root^(2 bitreverse(i) + 1)."
    )


def _cycles(spec: "NttEngine") -> str:
    jobs = {"`forward`": Job(transforms=True), "`inverse`": Job(inverts=True)}
    for rows, columns in sorted({(1, 1), (spec.max_rows, spec.max_columns)}):
        for form, plain in (("plain", True), ("NTT form", False)):
            job = Job(rows, columns, transforms=plain, multiplies=True, inverts=plain)
            jobs[f"`matvec` {rows} x {columns}, {form} in and out"] = job
    lines = [f"| {name} | {spec.timing.total_cycles(job):,} |" for name, job in jobs.items()]
    return "\n".join(["| Command | `total_cycles` |", "|---|---|", *lines])
