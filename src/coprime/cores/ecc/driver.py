# SPDX-License-Identifier: Apache-2.0
"""The elliptic-curve core's C driver: its commands with their guards, and the library's schemes over them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from coprime.cores.ecc.domain import Domain
from coprime.cores.ecc.isa import VALID_WORD
from coprime.model.calls import Driver, Verdict, call_of
from coprime.model.commands import Command
from coprime.model.frames import ceil_div

_FOLDER = Path(__file__).with_name("c")
_DIGEST = "z must have at least 20 bytes, on any curve that is longer than that."


def x25519_driver(command: Command) -> Driver:
    """For the build that has this one command."""
    notes = [
        "These numbers are big-endian. RFC 7748's strings are the reverse: they have their own call.",
        "Returns ZERO_RESULT if r is zero, as it is for a u of small order: refuse that peer.",
    ]
    return Driver(
        [replace(call_of(command), notes=notes, finish="cp_finish_x25519")],
        _FOLDER,
        headers=["x25519.h"],
        sources=["x25519.c"],
        offers="cp_x25519_offers",
    )


def weierstrass_driver(commands: Sequence[Command], curve: str, domain: Domain) -> Driver:
    """`verify` sends the frame of `verify-wide`, and `sign` is named for what it asks of its caller."""
    calls = {command.name: call_of(command) for command in commands}
    narrow = calls.pop("verify")
    calls["verify-wide"] = replace(
        calls["verify-wide"],
        name="verify",
        summary=narrow.command.summary,
        serves=("verify",),
        verdict=Verdict(VALID_WORD, "BAD_SIGNATURE"),
        notes=[f"A key that is not on the curve gets BAD_OPERAND. {_DIGEST}"],
        start="cp_start_verifying",
    )
    calls["check"] = replace(calls["check"], verdict=Verdict(VALID_WORD, "BAD_OPERAND"))
    calls["sign"] = replace(
        calls["sign"],
        name="sign_with_nonce",
        notes=[
            "WARNING: this is for known-answer tests; ecdsa_sign takes no nonce. k must be secret, uniform "
            "and never used twice. A repeated or biased k gives away d.",
            f"{_DIGEST} k must have as many as the order. BAD_OPERAND means that d is out of range. "
            "BAD_NONCE means that k must be drawn again: it is out of range, equals d, is 64 bits or more "
            "shorter than the order, or makes r or s zero.",
        ],
        start="cp_start_signing",
        finish="cp_finish_signing",
    )
    field_len, order_len = (ceil_div(each.bit_length(), 8) for each in (domain.p, domain.order))
    return Driver(
        list(calls.values()),
        _FOLDER,
        headers=["ecdsa.h"],
        sources=["weierstrass.c"],
        constants={
            "BUNDLE_CURVE": f"COPRIME_{'CUSTOM_CURVE' if curve == 'custom' else curve.upper()}",
            "BUNDLE_FIELD_BYTES": field_len,
            "BUNDLE_ORDER_BYTES": order_len,
            "CP_ORDER_BITS": domain.order.bit_length(),
            "cp_curve_p": domain.p.to_bytes(field_len),
            "cp_curve_a": (domain.a % domain.p).to_bytes(field_len),
            "cp_curve_b": (domain.b % domain.p).to_bytes(field_len),
            "cp_curve_order": domain.order.to_bytes(order_len),
        },
        offers="cp_weierstrass_offers",
    )
