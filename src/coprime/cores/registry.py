"""The cores that coprime knows. A new core is a new folder and one line here."""

from importlib import import_module

from coprime.cores.common.spec import Spec
from coprime.errors import InputError, excerpt

CORES = {
    "xgcd": "Xgcd",
    "modmul": "Modmul",
    "polymul": "Polymul",
    "rns": "Rns",
    "gfdiv": "Gfdiv",
}
"""Each core's folder, and the spec class that the folder's package exports."""


def core_class(name: str) -> type[Spec]:
    """The spec class of a core. Only that core is imported."""
    if name not in CORES:
        raise InputError(f"there is no core {excerpt(name)}; choose from {', '.join(CORES)}")
    spec_class: type[Spec] = getattr(import_module(f"coprime.cores.{name}"), CORES[name])
    return spec_class
