# SPDX-License-Identifier: Apache-2.0
"""The prose of a ring core's datasheet."""

from coprime.cores.rns.ring.code import Routine
from coprime.cores.rns.ring.plan import RingPlan
from coprime.model.design import Datasheet


def describe(plan: RingPlan) -> Datasheet:
    """Everything that a host needs in order to frame operands and read results."""
    return Datasheet(
        method=_method(plan),
        timing=_timing(plan),
        limits=_limits(plan),
        sections={"The host's part": _host(plan), "Channels": _channels(plan)},
        warning=_warning(plan),
    )


def _warning(plan: RingPlan) -> str:
    harm = ": a signature that was made with that other key can then verify" if plan.op == "exp" else ""
    return (
        "This core trusts its host: it never sees n in binary, so it checks neither that the lists belong "
        f"to one n nor that {' and '.join(plan.factors)} {'is' if plan.op == 'exp' else 'are'} below 2n. "
        "With too large a value, one wrong word or another key's lists, it gives a wrong result with the "
        f"status ok{harm}."
    )


def _method(plan: RingPlan) -> str:
    cox, moduli = plan.bases.cox, "pseudo-mersenne" if plan.pseudo_mersenne else "generic"
    extension = (
        f"Kawamura's (KBE), whose Cox units keep {cox.kept_bits} bits of each term, with alpha = {cox.alpha}"
        if cox
        else "operand scaling (OSBE)"
    )
    return (
        f"Montgomery multiplication in two residue bases, A and B, of {plan.bases.channels} {moduli} "
        f"17-bit moduli each, on a ring of {plan.units} functional units. The base extension is {extension}. "
        'After Debelle, Tisserand and Bigou, "RNS Base Extension through Operand Scaling on FPGA for '
        'Large Integers".'
    )


def _timing(plan: RingPlan) -> str:
    if plan.op != "exp":
        count = "one of them" if plan.op == "montmul" else "two of them"
    elif plan.constant_time:
        count = (
            f"{2 * plan.bits + 2:,} of them, and the same instructions, for every exponent. An exponent bit "
            "decides only which of two RAM slots is read"
        )
    else:
        count = (
            "as many of them as the exponent has bits and set bits together (one if it is 0), so its "
            "time shows the exponent: use it for public ones only"
        )
    return (
        f"A Montgomery multiplication takes {plan.program.cycles(Routine.MULTIPLY):,} cycles, and they "
        f"follow each other with no gap. An operation takes {count}. The ports move at most one beat a "
        "cycle and pause briefly after each list. The next frame is taken once the result has left."
    )


def _limits(plan: RingPlan) -> str:
    values = "x must" if plan.op == "exp" else "a and b must"
    exponent = f", as are the exponent's bits from {plan.bits} up" if plan.op == "exp" else ""
    return (
        f"n is from 2 to 2^{plan.bits} - 1 and shares no factor with any a_i; otherwise `key_a` does not "
        f"exist, and coprime refuses n and names the modulus. {values} be below n on the command line, and "
        "below 2n at the ports. The core never answers bad-operand. A residue of m or more counts "
        f"modulo m. Bits outside the slots are ignored{exponent}."
    )


def _host(plan: RingPlan) -> str:
    lines = [
        "These lists depend on n alone. Compute them once for a key (`spec.key_constants(n)` in Python) "
        "and send them in every frame. A is the product of the a_i.",
        "",
        "- `key_a[i]` = -w_i / n mod a_i",
        "- `key_b[i]` = n mod b_i",
    ]
    if plan.op != "montmul":
        lines.append("- `square_a[i]` and `square_b[i]` = A^2 mod n, modulo a_i and modulo b_i")
    lines += ["", "Recover z from `z_a` by the Chinese remainder theorem, and take n off it if z >= n."]
    if plan.op == "montmul":
        lines[-1] += " To chain multiplications, send `z_a` and `z_b` back as they are."
    return "\n".join(lines)


def _channels(plan: RingPlan) -> str:
    rows = zip(plan.bases.a.moduli, plan.bases.b.moduli, plan.writer.key_weights, strict=True)
    return "\n".join(
        [
            "The manifest holds the same as `base_a`, `base_b` and `key_weights`, and the product as `A`.",
            "",
            "| i | a_i | b_i | w_i |",
            "|---|---|---|---|",
            *(f"| {i} | {a} | {b} | {w} |" for i, (a, b, w) in enumerate(rows)),
        ]
    )
