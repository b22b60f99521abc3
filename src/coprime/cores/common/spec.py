"""The base of every core's spec: a frozen, self-validating set of options, and what follows from it.

A core is a direct subclass of `Spec`. Where a core has several architectures, each is a subclass of
the core's class with its own options and presets, and calling the core's class picks one.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from coprime.cores.common import options as option_rules
from coprime.cores.common.design import Datasheet, Design
from coprime.cores.common.frames import Frame, Layout, Operands, Outcome, Quantity, Status
from coprime.cores.common.options import Option, flag
from coprime.errors import InputError, excerpt


@dataclass(frozen=True)
class PortCase:
    """An input frame of the right length that `encode` would never make.

    The core must answer as it does for the operands `same_as`, or with bad-operand if that is None.
    """

    beats: Sequence[int]
    same_as: Operands | None = None


class Spec(BaseModel):
    """One configuration of a core. Options are fields; bad ones raise `InputError`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    core: ClassVar[str]
    """The name on the command line."""
    summary: ClassVar[str]
    """One line on what the core or the architecture does."""
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Named options. Those declared on an architecture's class imply that architecture."""
    examples: ClassVar[Sequence[Mapping[str, Any]]] = ()
    """Small configurations that between them reach every module of this architecture."""
    preference: ClassVar[int] = 0
    """With no `arch` given, the architecture with the highest preference that `suits` is chosen."""

    def __new__(cls, /, **options: Any) -> Self:
        return super().__new__(cls._architecture_for(options))

    def __init__(self, /, **options: Any) -> None:
        cls = type(self)
        given = {name: value for name, value in options.items() if value is not None}
        cls._refuse_unknown(given)
        values = cls._with_defaults(given)
        for name, info in cls.model_fields.items():
            if info.is_required() and name not in values:
                raise InputError(f"{flag(name)} is needed; give it or a --preset")
        try:
            super().__init__(**{**cls.derive(values), **values})
        except ValidationError as error:
            raise InputError(option_rules.explain(error)) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).layered, (self.parameters(),)

    # ---- Options: what an architecture may override ----

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        """Values for the `DERIVED` options that are missing from `options`.

        `options` holds what the user gave, typed and range-checked, over the plain defaults.
        """
        return {}

    @classmethod
    def suits(cls, options: Mapping[str, Any]) -> bool:
        """Whether this architecture may be the default for `options` (as passed to `derive`)."""
        return True

    @classmethod
    def target_options(cls, target: str) -> Mapping[str, Any]:
        """Defaults that follow from a synthesis target."""
        return {}

    # ---- The hardware ----

    @abstractmethod
    def design(self) -> Design:
        """The module to instantiate, its parameters and its ROM contents."""

    @abstractmethod
    def datasheet(self) -> Datasheet:
        """What the datasheet says beyond the tables of parameters, ports and frames."""

    def derived_values(self) -> Mapping[str, Any]:
        """Values that a host needs and that follow from the options, as JSON for the manifest."""
        return {}

    @property
    @abstractmethod
    def input_layout(self) -> Layout:
        """The shape of an input frame."""

    @property
    @abstractmethod
    def output_layout(self) -> Layout:
        """The shape of an output frame, whatever its status."""

    @property
    def last_operand_beat(self) -> int:
        """The input beat from which `cycles` counts: the first beat of the last operand."""
        return max(slot.first_beat for slot in self.input_layout.slots)

    @property
    @abstractmethod
    def cycle_limit(self) -> int:
        """No operation has more `total_cycles` than this. A core that takes longer has hung."""

    @property
    def constant_time(self) -> bool:
        """Whether the handshakes' timing depends on the options alone."""
        return True

    @property
    def takes_backpressure(self) -> bool:
        """Whether `m_axis_tready` may be low."""
        return True

    # ---- Operations ----

    @property
    @abstractmethod
    def operands(self) -> Sequence[Quantity]:
        """What a user supplies, in command-line order."""

    @property
    @abstractmethod
    def results(self) -> Sequence[Quantity]:
        """What a user gets back."""

    @abstractmethod
    def validate_operands(self, operands: Operands) -> Operands:
        """The operands in canonical form, or `InputError`. Names and types are already checked."""

    def encode(self, operands: Operands) -> Sequence[int]:
        """The input frame for validated operands."""
        return self.input_layout.pack(operands)

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        """The results in an output frame whose status is ok."""
        return self.output_layout.unpack(beats)

    @abstractmethod
    def reference(self, operands: Operands) -> Outcome:
        """The answer by plain arithmetic, sharing nothing with the hardware's method."""

    def check(self, operands: Operands, outcome: Outcome) -> str | None:
        """What is wrong with an outcome, or None. Override where several answers are right."""
        expected = self.reference(operands)
        if outcome.status != expected.status:
            return f"the status is {outcome.status.label}, not {expected.status.label}"
        wrong = [name for name, value in expected.values.items() if outcome.values[name] != value]
        return f"{wrong[0]} differs from plain arithmetic" if wrong else None

    @property
    def claim(self) -> str:
        """What `check` has established of a result whose status is ok."""
        return "equal to the result of plain arithmetic"

    def unmet_expectations(self, operands: Operands, expected: Operands, values: Operands) -> list[str]:
        """The names of the results that contradict what a user's record expects."""
        return [name for name, value in expected.items() if values.get(name) != value]

    def predict(self, operands: Operands) -> Frame:
        """The output frame, bit for bit. Override where `reference` does not determine it."""
        outcome = self.reference(operands)
        if outcome.status != Status.OK:
            return self.error_frame(outcome.status)
        return Frame(Status.OK, self.output_layout.pack(outcome.values))

    @abstractmethod
    def corner_cases(self) -> Iterator[Operands]:
        """Operands that reach the extremes of the method, the most telling first."""

    @abstractmethod
    def random_operands(self, rng: Random) -> Operands:
        """Operands drawn from the whole allowed range."""

    def port_cases(self) -> Iterator[PortCase]:
        """Out-of-range frames that only another bus master could send."""
        return iter(())

    # ---- Shared by every core ----

    def error_frame(self, status: Status) -> Frame:
        """The output frame for a status other than ok: full length, all zeros."""
        return Frame(status, [0] * self.output_layout.beats)

    def accept(self, operands: Operands) -> Operands:
        """Check a user's operands by name, type and range. Other names are ignored."""
        picked = {}
        for quantity in self.operands:
            value = operands.get(quantity.name)
            if value is None and quantity.optional:
                continue
            if value is None:
                raise InputError(f"operand {quantity.name} is missing")
            is_list = isinstance(value, list | tuple)
            if is_list != (quantity.kind == "polynomial") or not all(
                type(element) is int for element in (value if is_list else [value])
            ):
                wanted = "a list of integers" if quantity.kind == "polynomial" else "an integer"
                raise InputError(f"operand {quantity.name} must be {wanted}")
            picked[quantity.name] = list(value) if is_list else value
        return self.validate_operands(picked)

    def parameters(self) -> dict[str, Any]:
        """Every option's value as JSON. `type(spec)(**spec.parameters())` equals `spec`."""
        return self.model_dump()

    @classmethod
    def from_preset(cls, name: str, /, **options: Any) -> Self:
        """A named configuration, with `options` overriding it."""
        return cls.layered(cls.preset_options(name), options)

    @classmethod
    def layered(cls, *layers: Mapping[str, Any]) -> Self:
        """A spec from layers of options, later ones winning.

        A layer that changes the architecture drops the earlier options that the new one lacks.
        """
        merged: dict[str, Any] = {}
        for layer in layers:
            layer = {name: value for name, value in layer.items() if value is not None}
            if "arch" in layer and merged.get("arch", layer["arch"]) != layer["arch"]:
                kept = cls._architecture_for({"arch": layer["arch"]}).model_fields
                merged = {name: value for name, value in merged.items() if name in kept}
            merged |= layer
        return cls(**merged)

    @classmethod
    def architectures(cls) -> list[type[Self]]:
        """The concrete classes that calling this class can give, the preferred first."""
        leaves = [leaf for child in cls.__subclasses__() for leaf in child.architectures()]
        return sorted(leaves, key=lambda leaf: (-leaf.preference, leaf.__name__)) or [cls]

    @classmethod
    def arch_name(cls) -> str | None:
        """This class's value of `--arch`, or None where the core has one architecture."""
        info = cls.model_fields.get("arch")
        return str(info.default) if info else None

    @classmethod
    def options(cls) -> list[Option]:
        """The options that this very class takes."""
        return option_rules.describe(cls)

    @classmethod
    def all_presets(cls) -> dict[str, dict[str, Any]]:
        """Every preset of this class and its architectures."""
        found: dict[str, dict[str, Any]] = {}
        for leaf in cls.architectures():
            for owner in reversed(leaf.__mro__):
                arch = {"arch": leaf.arch_name()} if owner is leaf and leaf.arch_name() else {}
                for name, options in vars(owner).get("presets", {}).items():
                    found[name] = arch | options
        return found

    @classmethod
    def preset_options(cls, name: str) -> dict[str, Any]:
        """The options that a preset stands for."""
        presets = cls.all_presets()
        if name.lower() not in presets:
            raise InputError(f"{cls.core} has no preset {excerpt(name)}; choose from {', '.join(presets)}")
        return presets[name.lower()]

    @classmethod
    def _with_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        defaults = {option.name: option.default for option in cls.options() if option.default is not None}
        return defaults | option_rules.typed(cls, given)

    @classmethod
    def _refuse_unknown(cls, given: Mapping[str, Any]) -> None:
        for name in given:
            if name not in cls.model_fields:
                owner = f"{cls.core} --arch {cls.arch_name()}" if cls.arch_name() else cls.core
                known = " ".join(flag(field) for field in cls.model_fields)
                raise InputError(f"{owner} has no option {excerpt(flag(name))}; it takes {known}")

    @classmethod
    def _architecture_for(cls, options: Mapping[str, Any]) -> type[Self]:
        leaves = cls.architectures()
        given = {name: value for name, value in options.items() if value is not None}
        if len(leaves) == 1:
            return leaves[0]
        if "arch" in given:
            for leaf in leaves:
                if leaf.arch_name() == str(given["arch"]).strip().lower():
                    return leaf
            names = ", ".join(sorted(str(leaf.arch_name()) for leaf in leaves))
            raise InputError(f"--arch must be one of {names}, not {excerpt(given['arch'])}")
        able = [leaf for leaf in leaves if given.keys() <= leaf.model_fields.keys()] or leaves[:1]
        for leaf in able:
            try:
                leaf._refuse_unknown(given)
                if leaf.suits(leaf._with_defaults(given)):
                    return leaf
            except InputError:
                continue  # Another architecture may have a wider range.
        return able[-1]
