# SPDX-License-Identifier: Apache-2.0
"""Every core, its architectures, and its rule for choosing one when no `--arch` is given.

The rules are released behaviour: given options keep generating the same architecture. A new
architecture is therefore reached by `--arch`, by a preset or by an option of its own.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from coprime.errors import InputError, excerpt

if TYPE_CHECKING:
    from coprime.model.spec import Spec


class Choice(NamedTuple):
    """An architecture. `why` is given where an option has pushed the choice off the usual one."""

    arch: str
    why: str = ""


def xgcd_default(options: Mapping[str, Any]) -> Choice:
    """Divsteps, unless the option that only FELIX has is given."""
    return Choice("felix", "only it has --radix") if "radix" in options else Choice("divstep")


def polymul_default(options: Mapping[str, Any]) -> Choice:
    """The transform where the ring has one and is too large for SCOPE-I to cost less.

    SCOPE-I's cost grows as (n * bits)^2, and the transform's as n log n with a DSP as its floor.
    The threshold is where the two cross on xc7.
    """
    from coprime.cores.polymul.ntt.roots import why_no_transform

    n, q, lanes = options["n"], options["q"], options.get("lanes", 1)
    if n > 1024 or q > 1 << 23:  # Past SCOPE's range, which has no say unless its own option is given.
        return Choice("scope1" if "segments" in options else "ntt")
    pays = n >= 32 and q > 1 and n * q.bit_length() ** 2 >= 7000
    usual = pays and not why_no_transform(n, q, negacyclic=options["ring"] == "negacyclic")
    if "twiddles" in options:
        return Choice("ntt", "" if usual else "only it has --twiddles")
    if not usual:
        return Choice("scope1")
    if "segments" in options:
        return Choice("scope1", "the faster ntt has no --segments")
    if lanes & (lanes - 1) or lanes > min(n // 2, 32):
        return Choice("scope1", f"the faster ntt needs --lanes to be a power of two up to {min(n // 2, 32)}")
    return Choice("ntt")


def rns_default(options: Mapping[str, Any]) -> Choice:
    """Lean, but the paper's ring for a bare Montgomery product or for bases that only it has."""
    is_bare = options["op"] == "montmul"
    for name in ("window", "trust_constants"):
        if name in options:
            why = "its Montgomery factor A, and so its result, differs from the ring's"
            return Choice("lean", f"only it has --{name.replace('_', '-')}; {why}" if is_bare else "")
    if is_bare:
        return Choice("ring")
    for name, usual in (("extension", "osbe"), ("moduli", "generic")):
        if options[name] != usual:
            return Choice("ring", f"only it has --{name} {options[name]}")
    return Choice("lean")


@dataclass(frozen=True)
class Core:
    """The names of the classes that the package `cores/NAME` exports."""

    spec: str
    architectures: tuple[str, ...] = ()
    default: Callable[[Mapping[str, Any]], Choice] | None = None
    """Takes the options as values of their types, over the defaults that all architectures share."""


CORES = {
    "xgcd": Core("Xgcd", ("Divstep", "Felix", "Skew"), xgcd_default),
    "modmul": Core("Modmul"),
    "polymul": Core("Polymul", ("Ntt", "Scope1", "Scope2"), polymul_default),
    "rns": Core("Rns", ("Lean", "Ring"), rns_default),
    "gfdiv": Core("Gfdiv"),
    "rsa": Core("Rsa"),
    "ntt": Core("NttEngine"),
    "ecc": Core("Ecc"),
}


def core_class(name: str, class_name: str | None = None) -> "type[Spec]":
    """The spec class of a core, or of one of its architectures. Only that core is imported."""
    if name not in CORES:
        raise InputError(f"there is no core {excerpt(name)}; choose from {', '.join(CORES)}")
    found: type[Spec] = getattr(import_module(f"coprime.cores.{name}"), class_name or CORES[name].spec)
    return found
