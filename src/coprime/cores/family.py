# SPDX-License-Identifier: Apache-2.0
"""The class of a core with several architectures. Calling it gives one of them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self, cast

from coprime.cores.registry import CORES, Choice, core_class
from coprime.errors import InputError, excerpt
from coprime.model import options as option_rules
from coprime.model.configuration import given_in
from coprime.model.spec import Spec


class Family(Spec):
    """The registry lists the architectures. Any subclass of the core's class stands for itself alone."""

    if TYPE_CHECKING:
        arch: Any  # Each architecture declares it, with its own name as the one value.

    def __new__(cls, /, **options: Any) -> Self:
        return super().__new__(cls._named(cls.choose(options).arch) if cls._is_core() else cls)

    @classmethod
    def architectures(cls) -> list[type[Self]]:
        if not cls._is_core():
            return [cls]
        return [cast(type[Self], core_class(cls.core, name)) for name in CORES[cls.core].architectures]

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
        rule = CORES[cls.core].default
        assert rule, "a core with several architectures has a rule for its default"
        return rule(values)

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
    def _is_core(cls) -> bool:
        return Family in cls.__bases__

    @classmethod
    def _named(cls, arch: object) -> type[Self]:
        by_name = {str(each.arch_name()): each for each in cls.architectures()}
        if (found := by_name.get(str(arch).strip().lower())) is None:
            raise InputError(f"--arch must be one of {', '.join(sorted(by_name))}, not {excerpt(arch)}")
        return found
