# SPDX-License-Identifier: Apache-2.0
"""What the datasheet says of one build."""

from collections.abc import Sequence

from coprime.cores.ecc import edwards, multiples
from coprime.cores.ecc.firmware import firmware_of
from coprime.cores.ecc.frames import EccCommand
from coprime.cores.ecc.plan import Part, Plan
from coprime.model.design import Datasheet

_NONCE_WARNING = (
    "A repeated or biased nonce gives away the private key. The core takes the nonce k of `sign` from its "
    "host and cannot check it: derive it by RFC 6979, or draw it uniformly from 1 to order - 1 with a "
    "cryptographic generator, and keep it as secret as the key."
)
_ZERO_WARNING = (
    "If u has small order the result is 0, whatever the secret, and the status is ok, as RFC 7748 defines "
    "it. Refuse a zero result unless your protocol allows it."
)
_CHALLENGE_WARNING = (
    "The host hashes for Ed25519, exactly as RFC 8032 says; the bundle's C does. Two responses with one "
    "nonce r and different challenges k give away the secret, so derive the public key that goes into k from "
    "the seed, and never take it on trust."
)
_WEIERSTRASS_LIMITS = (
    "These get bad-operand: a point off the curve or a coordinate not below p, except in `check`; a k or d "
    "outside 1 to order - 1; and a nonce that makes r or s zero. z is taken modulo the order, so the host "
    "must cut a longer hash to as many of its leftmost bits as the order has. In `verify`, an r or s out of "
    "range, or a sum at infinity, gives status ok with `valid` 0."
)
_LIMITS = {
    "x25519": "`x25519` accepts every k and u.",
    "ed25519": "The commands of Ed25519 accept every string. `ed25519-verify` gives `valid` 0 if S is not "
    "below the order, or if the key or R is not the one encoding of a point of the curve. It checks "
    "R = S B - k A with no factor of 8, and does not refuse points of small order.",
}
_FAULTS = (
    "If one bit of a register or a memory flips after the operands are stored, the answer is right or its "
    "status is fault; only a bit of the finished result can flip unseen, on its way out. There is no defence "
    "against power or electromagnetic analysis."
)


def datasheet_of(plan: Plan, commands: Sequence[EccCommand]) -> Datasheet:
    parts, names = list(plan.parts.values()), [curve.name for curve in plan.curves]
    machine = (
        f"A fixed program, which the `.lst` file lists, drives a {plan.chunk_bits}-bit adder and a "
        f"Montgomery multiplier built of up to {plan.multipliers} multipliers of {plan.limb_bits} by "
        f"{plan.digit_bits} bits. Inverses come from Fermat's theorem."
    )
    cycles = ", ".join(
        f"`{each.name}` {f'on {each.curve.name} ' * ('curve' in each.header)}{each.cycle_limit:,}"
        for command in commands
        for each in command.on_each_curve
    )
    wiping = firmware_of(plan).wiping_cycles
    warnings = {"x25519": _ZERO_WARNING, "ed25519": _CHALLENGE_WARNING}
    return Datasheet(
        method="\n\n".join([machine, *map(_method, parts)]),
        timing="From the first input beat to the last result beat, with no stall, a command takes these "
        f"cycles whatever its operands and whether or not they are refused: {cycles}. After each frame and "
        f"each reset the core wipes itself, and accepts no beat for {wiping:,} cycles.",
        limits=" ".join([*dict.fromkeys(_LIMITS.get(name, _WEIERSTRASS_LIMITS) for name in names), _FAULTS]),
        sections={
            "The curve" + f" {part.curve.name}" * (len(parts) > 1): _parameters(part)
            for part in parts
            if part.curve.domain
        },
        warning=" ".join(dict.fromkeys(warnings.get(name, _NONCE_WARNING) for name in names)),
    )


def _method(part: Part) -> str:
    pace = f"On {part.curve.name} a product modulo p starts every {part.period(part.field)} cycles."
    if part.curve.name == "x25519":
        return f"{pace} The method is the ladder of RFC 7748."
    if domain := part.curve.domain:
        comb, window = multiples.comb_of(part), multiples.window_of(domain)
        formulas = (
            "Points are Jacobian until the last addition, which has the complete formulas of Renes, Costello "
            "and Batina, *Complete addition formulas for prime order elliptic curves*."
        )
    else:
        comb, window = edwards.comb_of(part), edwards.WINDOW
        formulas = (
            "The formulas are those of Hisil, Wong, Carter and Dawson, *Twisted Edwards curves revisited*."
        )
    return (
        f"{pace} The base point is multiplied by a signed comb of {comb.bits} teeth, and any other point by "
        f"signed windows of {window.bits} bits. {formulas}"
    )


def _parameters(part: Part) -> str:
    rows = "\n".join(f"| {name} | `{value:#x}` |" for name, value in vars(part.curve.domain).items())
    unjudged = (
        "The generator has checked that these form a group of prime order, but not that it is secure.\n\n"
    )
    return (
        "y^2 = x^3 + a x + b modulo p, with the base point G = (gx, gy).\n\n"
        f"{unjudged * (part.curve.name == 'custom')}| Parameter | Value |\n|---|---|\n{rows}"
    )
