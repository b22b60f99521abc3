# SPDX-License-Identifier: Apache-2.0
"""Where a core's calls differ from its frames. Each has its C in `templates/driver/CORE.c.j2`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from coprime.bundle.driver.calls import Argument, Call


def _gfdiv(spec: Any, call: Call) -> Call:
    """The frame has the polynomial's low terms alone, and the caller gives it whole, as in Python."""
    meaning = "The field's irreducible polynomial, x^m included; null for the one it was generated with"
    whole = Argument("poly", "unsigned", meaning, spec.plan.degree + 1)
    return replace(call, inputs=[whole if each.name == "poly" else each for each in call.inputs])


def _rns(spec: Any, call: Call) -> Call:
    """The caller gives a prepared key and plain numbers, whatever the frames hold."""
    _, *operands = call.command.operands
    key = Argument("key", "key", "The constants of the modulus n")
    numbers = [Argument(each.name, "unsigned", each.meaning, spec.bits) for each in operands]
    [result] = call.command.results
    sources = {}
    for slot in call.command.input_layout.slots:
        name, _, base = slot.name.partition("_")
        if name in ("key", "square"):
            sources[slot.name] = f"key->{slot.name}[{{}}]"
        elif base:
            sources[slot.name] = f"residue({name}_words, base_{base}[{{}}])"
    outputs = [Argument(result.name, "unsigned", result.meaning, spec.bits)]
    return replace(call, inputs=[key, *numbers], outputs=outputs, sources=sources)


def _ecc(spec: Any, call: Call) -> Call:
    """A verdict becomes the result code, so that a caller cannot take a finished check for a passed one."""
    if call.name == "verify":
        return replace(
            call, outputs=[], notes=["Returns OK for a valid signature alone, else BAD_SIGNATURE."]
        )
    if call.name == "x25519":
        notes = [
            "These numbers are big-endian. RFC 7748's strings are the reverse: they have their own call.",
            "Returns ZERO_RESULT if r is zero, as it is for a u of small order: refuse that peer.",
        ]
        return replace(call, notes=notes)
    if call.name == "sign":
        note = "WARNING: k must be secret, uniform and never used twice. A repeated or biased k gives away d."
        return replace(call, notes=[note])
    return call


def _rsa(spec: Any, call: Call) -> Call:
    """Its calls are its frames; the template adds a check of signatures."""
    return call


ADJUSTMENTS: dict[str, Callable[[Any, Call], Call]] = {"gfdiv": _gfdiv, "rns": _rns, "ecc": _ecc, "rsa": _rsa}
