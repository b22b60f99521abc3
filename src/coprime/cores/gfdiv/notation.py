# SPDX-License-Identifier: Apache-2.0
"""Field polynomials as people write them: `0x11b`, `8,4,3,1,0` or `x^8+x^4+x^3+x+1`."""

import re

from coprime.cores.gfdiv.polynomials import degree, exponents, find_factor
from coprime.errors import InputError, excerpt
from coprime.model.numbers import parse_integer

MIN_DEGREE = 2
MAX_DEGREE = 571

_MAX_CHARACTERS = 16 * MAX_DEGREE  # Room for every term, with spaces.
_FORMS = "write it as 0x11b, 8,4,3,1,0 or x^8+x^4+x^3+x+1"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPT_RUN = re.compile(f"[{_SUPERSCRIPTS}]+")
_TO_DIGITS = str.maketrans(_SUPERSCRIPTS, "0123456789")
_EXPONENT = re.compile(r"[0-9]+")
_TERM = re.compile(r"([a-z])(?:\s*\^\s*(?:([0-9]+)|\{([0-9]+)\}))?")
_BRACKETS = {"[]", "()", "{}"}


def field_polynomial(value: object) -> int:
    """An irreducible polynomial of a supported degree from text, a list of exponents or a bit mask."""
    if isinstance(value, str):
        poly = parse_polynomial(value)
    elif isinstance(value, list | tuple) and all(type(exponent) is int for exponent in value):
        poly = _from_exponents(list(value))
    elif type(value) is int:
        poly = value
    else:
        raise InputError(f"{excerpt(value)} is not a polynomial; {_FORMS}")
    if poly <= 0:
        raise InputError(f"a polynomial cannot be empty, zero or negative; {_FORMS}")
    if not MIN_DEGREE <= degree(poly) <= MAX_DEGREE:
        raise InputError(f"the degree must be from {MIN_DEGREE} to {MAX_DEGREE}, not {degree(poly)}")
    if factor := find_factor(poly):
        raise InputError(
            f"{brief(poly)} is reducible: it has the factor {brief(factor)}; give an irreducible polynomial"
        )
    return poly


def parse_polynomial(text: str) -> int:
    """Read hex, a list of exponents, or a sum of powers of one letter."""
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"{len(text):,} characters are too many for a polynomial of degree {MAX_DEGREE}")
    body = text.strip().lower().replace("**", "^")
    body = _SUPERSCRIPT_RUN.sub(lambda run: "^" + run[0].translate(_TO_DIGITS), body)
    if body[:1] + body[-1:] in _BRACKETS:
        body = body[1:-1].strip()
    if body.startswith("0x"):
        return parse_integer(body)
    if "+" in body or "^" in body:
        return _from_exponents(_term_exponents(body.split("+")))
    parts = re.split(r"\s*[,;]\s*|\s+", body)
    if not all(_EXPONENT.fullmatch(part) for part in parts):
        raise InputError(f"{excerpt(text)} is not a polynomial; {_FORMS}")
    if len(parts) == 1:  # 283 could be the AES polynomial in decimal, hex, or the degree of B-283's field.
        raise InputError(f"{excerpt(text)} could be a degree, a decimal number or hex; {_FORMS}")
    return _from_exponents([_exponent(part) for part in parts])


def format_polynomial(poly: int) -> str:
    """The sum of powers of x."""
    return "+".join({0: "1", 1: "x"}.get(i, f"x^{i}") for i in exponents(poly)) or "0"


def brief(poly: int) -> str:
    """The sum of powers where that is short, and otherwise hex."""
    return format_polynomial(poly) if poly.bit_count() <= 9 else hex(poly)


def _term_exponents(terms: list[str]) -> list[int]:
    found, letters = [], set()
    for term in map(str.strip, terms):
        if term == "1":
            found.append(0)
        elif match := _TERM.fullmatch(term):
            letters.add(match[1])
            found.append(_exponent(match[2] or match[3] or "1"))
        else:
            raise InputError(f"{excerpt(term)} is not a term such as x^7, x or 1; {_FORMS}")
    if len(letters) > 1:
        raise InputError(f"the terms mix the letters {' and '.join(sorted(letters)[:2])}; use one")
    return found


def _exponent(digits: str) -> int:
    significant = digits.lstrip("0") or "0"
    if len(significant) > 9:
        raise InputError(f"exponents must be from 0 to {MAX_DEGREE}, not {excerpt(digits)}")
    return int(significant)


def _from_exponents(powers: list[int]) -> int:
    poly = 0
    for power in powers:
        if not 0 <= power <= MAX_DEGREE:
            raise InputError(f"exponents must be from 0 to {MAX_DEGREE}, not {excerpt(power)}")
        if poly >> power & 1:
            raise InputError(f"the exponent {power} appears twice; give each term once")
        poly |= 1 << power
    return poly
