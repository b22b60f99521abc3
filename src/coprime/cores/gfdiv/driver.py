# SPDX-License-Identifier: Apache-2.0
"""The divider's C driver."""

from dataclasses import replace
from pathlib import Path

from coprime.cores.gfdiv.plan import Plan
from coprime.model.calls import Argument, Driver, call_of
from coprime.model.commands import Command


def driver_of(command: Command, plan: Plan) -> Driver:
    """The frame has the polynomial's low terms alone, and the caller gives it whole, as in Python."""
    call = call_of(command)
    if not plan.runtime_terms:
        return Driver([call])
    meaning = "The field's irreducible polynomial, x^m included; null for the one it was generated with"
    whole = Argument("poly", "unsigned", meaning, plan.degree + 1)
    inputs = [whole if each.name == "poly" else each for each in call.inputs]
    return Driver(
        [replace(call, inputs=inputs, start="cp_start_in_field")],
        Path(__file__).with_name("c"),
        sources=["gfdiv.c"],
        constants={"CP_RUNTIME_TERMS": plan.runtime_terms, "cp_own_poly": plan.poly.to_bytes(whole.limit)},
    )
