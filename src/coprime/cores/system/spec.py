# SPDX-License-Identifier: Apache-2.0
"""A system: named cores, each in a window of one bus's addresses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from coprime.cores.registry import core_class
from coprime.errors import InputError, excerpt
from coprime.model.spec import Spec

WINDOW_BYTES = 0x100
MOST_CORES = 16

# A core's name is a member of a struct in C and C++, and a part of the names of modules and files.
_NAME = re.compile(r"(?=.{1,16}$)[a-z][a-z0-9]*(_[a-z0-9]+)*")
_RESERVED = """
alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const
consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default delete do
double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable
namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch
template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void
volatile while xor xor_eq errno linux unix device windows host window wrapper tb system uio wolfssl psa
simulation
"""


@dataclass(frozen=True)
class System:
    """`System({"hash": Hash.from_preset("sha256"), "signer": Ecc()})`. The order is that of the addresses."""

    cores: Mapping[str, Spec]

    core: ClassVar[str] = "system"
    """The name on the command line."""
    presets: ClassVar[Mapping[str, Mapping[str, Mapping[str, Any]]]] = {
        "boot": {"hash": {"preset": "sha256"}, "rsa": {"preset": "rsa3072-verify"}},
        "tls": {
            "hash": {"families": "sha256,sha512"},
            "rsa": {"bits": 4096, "lanes": 12, "public_only": True},
            "ecc": {"preset": "tls"},
        },
    }
    """The options of each core, which has the name of its kind."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cores", dict(self.cores))
        if not 1 <= len(self.cores) <= MOST_CORES:
            raise InputError(f"a system holds from 1 to {MOST_CORES} cores, not {len(self.cores)}")
        for name, spec in self.cores.items():
            if not isinstance(name, str) or not _NAME.fullmatch(name):
                raise InputError(
                    f"{excerpt(name)} cannot name a core; use up to 16 small letters, digits and "
                    "single underscores, starting with a letter"
                )
            if (
                name in _RESERVED.split()
                or name.endswith("_t")
                or {"cp", "bundle", "coprime"} & {*name.split("_")}
            ):
                raise InputError(f"a core cannot be called {name}: C or the bundle uses that; choose another")
            if not isinstance(spec, Spec):
                raise InputError(f"{name} must be a core, such as Ecc(), not {type(spec).__name__}")

    @classmethod
    def from_preset(cls, name: str) -> Self:
        """`boot` or `tls`."""
        if name.lower() not in cls.presets:
            raise InputError(f"system has no preset {excerpt(name)}; choose from {', '.join(cls.presets)}")
        cores = {}
        for kind, listed in cls.presets[name.lower()].items():
            core, options = core_class(kind), dict(listed)
            cores[kind] = (
                core.from_preset(options.pop("preset"), **options) if "preset" in options else core(**options)
            )
        return cls(cores)

    def fitted_to(self, target: str) -> Self:
        """Each core for an FPGA family. The options that were given stay."""
        return type(self)({name: spec.fitted_to(target) for name, spec in self.cores.items()})

    @property
    def offsets(self) -> dict[str, int]:
        """Where each core's registers begin, in bytes."""
        return {name: i * WINDOW_BYTES for i, name in enumerate(self.cores)}

    @property
    def summary(self) -> str:
        """One line on what it holds."""
        names = (name if name == spec.core else f"{name} ({spec.core})" for name, spec in self.cores.items())
        return f"A system behind one bus, with the cores {', '.join(names)}"

    @property
    def settling_cycles(self) -> int:
        """After a reset, every core is idle within this many cycles."""
        return max(spec.settling_cycles for spec in self.cores.values())

    def parameters(self) -> dict[str, Any]:
        """Every option of every core as JSON, in the shape of a system's config."""
        return {
            "cores": {name: {"core": spec.core, **spec.parameters()} for name, spec in self.cores.items()}
        }
