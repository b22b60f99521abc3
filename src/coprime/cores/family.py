# SPDX-License-Identifier: Apache-2.0
"""The class of a core with several architectures. Calling it gives one of them."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from coprime.errors import InputError, excerpt
from coprime.model import options as option_rules
from coprime.model.configuration import given_in
from coprime.model.spec import Spec


class Choice(NamedTuple):
    """An architecture. `why` is given where an option has pushed the choice off the usual one."""

    arch: str
    why: str = ""


class Family(Spec):
    """The core's package exports its architectures, and the function `default_architecture`.

    That takes the options as values of their types, over the defaults that all architectures share. Any
    other subclass of the core's class stands for itself alone.
    """

    if TYPE_CHECKING:
        arch: Any  # Each architecture declares it, with its own name as the one value.

    def __new__(cls, /, **options: Any) -> Self:
        return super().__new__(cls._named(cls.choose(options).arch) if cls._is_core() else cls)

    @classmethod
    def architectures(cls) -> list[type[Self]]:
        if not cls._is_core():
            return [cls]
        exported = (getattr(cls._package(), name) for name in cls._package().__all__)
        return [
            each for each in exported if isinstance(each, type) and issubclass(each, cls) and each is not cls
        ]

    @classmethod
    def choose(cls, options: Mapping[str, Any]) -> Choice:
        """The architecture that the core's class gives for these options."""
        given = given_in(options)
        if "arch" in given:
            return Choice(given["arch"])
        values = option_rules.defaults(cls)
        for architecture in cls.architectures():
            own = {name: value for name, value in given.items() if name in architecture.model_fields}
            values |= option_rules.typed(architecture, own, in_range=False)
        choice: Choice = cls._package().default_architecture(values)
        return choice

    @classmethod
    def merged(cls, *layers: Mapping[str, Any]) -> dict[str, Any]:
        """A layer that changes the architecture drops the earlier options that the new one lacks."""
        merged: dict[str, Any] = {}
        for layer in map(given_in, layers):
            if cls._is_core() and "arch" in layer and merged.get("arch", layer["arch"]) != layer["arch"]:
                kept = cls._named(layer["arch"]).model_fields
                merged = {name: value for name, value in merged.items() if name in kept}
            merged |= layer
        return merged

    @classmethod
    def _package(cls) -> ModuleType:
        return import_module(f"coprime.cores.{cls.core}")

    @classmethod
    def _is_core(cls) -> bool:
        return Family in cls.__bases__

    @classmethod
    def _named(cls, arch: object) -> type[Self]:
        by_name = {str(each.arch_name()): each for each in cls.architectures()}
        if (found := by_name.get(str(arch).strip().lower())) is None:
            raise InputError(f"--arch must be one of {', '.join(sorted(by_name))}, not {excerpt(arch)}")
        return found
