# SPDX-License-Identifier: Apache-2.0
"""The prose of a lean core's datasheet."""

from coprime.cores.rns.lean.plan import LeanPlan
from coprime.model.design import Datasheet

_KEY_SECTION = """\
The first four slots depend on n alone, so a host computes them once for each key. The lists `base_a`,
`base_b`, `key_factors_a` and `key_factors_b`, and the product A, are in `manifest.json`. A signed
residue is any member of the class from -2^17 to 2^17 - 1, in 18-bit two's complement. In Python,
`spec.key_constants(n)` gives all four."""

_CHECKED = """
The core tests all four against n in every operation, and one foreign list or one wrong word gets
bad-operand. `cp_rns_lean_verdict.sv` shows why the status ok means a right result."""


def describe(plan: LeanPlan) -> Datasheet:
    """Everything that a host needs in order to frame operands and read results."""
    sections = {"Per-key constants": _KEY_SECTION + (_CHECKED if plan.checks_constants else "")}
    return Datasheet(_method(plan), _timing(plan), _limits(plan), sections, _warning(plan))


def _warning(plan: LeanPlan) -> str:
    if plan.checks_constants:
        return ""
    harm = ": a signature that was made with that other key can then verify" if plan.op == "exp" else ""
    return (
        "This core trusts its host to send the four lists of constants that belong to n. "
        f"With another key's lists, or one wrong word, it gives a wrong result with the status ok{harm}. "
        "Build it without `--trust-constants` to have them checked."
    )


def _method(plan: LeanPlan) -> str:
    return (
        f"RNS Montgomery multiplication on two bases of {plan.bases.channels} 18-bit primes, with the "
        'operand-scaling base extension of Debelle, Tisserand and Bigou ("RNS Base Extension through '
        f'Operand Scaling on FPGA for Large Integers") on signed digits. {plan.units} lanes accumulate '
        "the extensions unreduced, and one modular multiplier does the rest. The core converts from and "
        "to binary, and the result is fully reduced."
    )


def _timing(plan: LeanPlan) -> str:
    each = f"A multiplication within a chain takes {plan.multiplication_cycles:,} cycles."
    if plan.checks_constants:
        each += f" The check of the constants takes {plan.check_cycles:,}, whatever it finds."
    if not plan.constant_time:
        return (
            f"`cycles` is {plan.scheduled_cycles(1):,} for e = 0 or 1. Each bit of e below its top one "
            f"adds a multiplication, or two if it is set. {each} The timing reveals e."
        )
    window = (
        f" The exponent is taken {plan.window} bits at a time; it selects RAM addresses and nothing else."
        if plan.op == "exp"
        else ""
    )
    return f"`cycles` is {plan.scheduled_cycles():,}, whatever the operands and the status. {each}{window}"


def _limits(plan: LeanPlan) -> str:
    return (
        f"n is from 2 to 2^{plan.bits} - 1 and may be even, but no modulus of base A may divide it: "
        f"`key_a` does not exist then. If {' or '.join(plan.factors)} is n or more, the status is "
        f"bad-operand. Input bits outside the slots are ignored, and so are bits {plan.bits} and up of "
        "each binary number."
    )
