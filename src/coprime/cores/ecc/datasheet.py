# SPDX-License-Identifier: Apache-2.0
"""What the datasheet says of one build."""

from typing import TYPE_CHECKING

from coprime.model.design import Datasheet

if TYPE_CHECKING:
    from coprime.cores.ecc.spec import Ecc

_NONCE_WARNING = (
    "A repeated or biased nonce gives away the private key. The core takes the nonce k of `sign` from its "
    "host and cannot check it: derive it by RFC 6979, or draw it uniformly from 1 to order - 1 with a "
    "cryptographic generator, and keep it as secret as the key."
)
_ZERO_WARNING = (
    "If u has small order the result is 0, whatever the secret, and the status is ok, as RFC 7748 defines "
    "it. Refuse a zero result unless your protocol allows it."
)
_SIDE_CHANNELS = "There is no defence against power or electromagnetic analysis."


def datasheet_of(spec: "Ecc") -> Datasheet:
    plan = spec.plan
    machine = (
        f"A fixed program, which the `.lst` file lists, drives a {plan.chunk_bits}-bit adder and a "
        f"Montgomery multiplier built of {plan.multipliers} multipliers of {plan.limb_bits} by "
        f"{plan.digit_bits} bits. That starts a product modulo p every {plan.period(plan.field)} cycles."
    )
    cycles = ", ".join(f"`{command.name}` {command.cycle_limit:,}" for command in spec.commands)
    timing = (
        f"From the first input beat to the last result beat, with no stall, a command takes these cycles "
        f"whatever its operands and whether or not they are refused: {cycles}. After each frame and each "
        f"reset the core wipes itself, and accepts no beat for {spec.settling_cycles:,} cycles."
    )
    if spec.curve == "x25519":
        return Datasheet(
            method=f"X25519 by the ladder of RFC 7748, with one inversion by Fermat's theorem. {machine}",
            timing=timing,
            limits="Every k and u is accepted. Each u is on the curve or on its twist, so there is no check "
            f"of the result, and the status is never fault. {_SIDE_CHANNELS}",
            warning=_ZERO_WARNING,
        )
    domain = spec.domain
    parameters = "\n".join(f"| {name} | `{value:#x}` |" for name, value in vars(domain).items())
    unjudged = (
        "The generator has checked that these form a group of prime order, but not that it is secure.\n\n"
    )
    return Datasheet(
        method="Points are added by the complete formulas of Renes, Costello and Batina, *Complete addition "
        "formulas for prime order elliptic curves*. The base point is multiplied by a comb of 4 teeth, any "
        f"other point by windows of 3 bits, and inverses come from Fermat's theorem. {machine}",
        timing=timing,
        limits="These get bad-operand: a point off the curve, a coordinate not below p, a k or d outside 1 "
        "to order - 1, and a nonce that makes r or s zero. z is taken modulo the order, so the host must cut "
        f"a longer hash to its leftmost {domain.order.bit_length()} bits. In `verify`, an r or s out of "
        "range, or a sum at infinity, gives status ok with `valid` 0. If the point that `base`, `mul` or "
        "`sign` computes is off the curve, or a signature fails s k = z + r d, the status is fault. "
        f"{_SIDE_CHANNELS}",
        sections={
            "The curve": "y^2 = x^3 + a x + b modulo p, with the base point G = (gx, gy).\n\n"
            f"{unjudged if spec.curve == 'custom' else ''}| Parameter | Value |\n|---|---|\n{parameters}"
        },
        warning=_NONCE_WARNING,
    )
