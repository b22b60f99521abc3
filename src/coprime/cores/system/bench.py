# SPDX-License-Identifier: Apache-2.0
"""The systems' part of the benchmark: their whole areas. Their cycles are those of their cores."""

from dataclasses import dataclass
from typing import Any

from coprime.cores.system import System
from coprime.model.benchmark import Case, Chapter, Goal, Headline, at_most
from coprime.model.spec import Spec


@dataclass(frozen=True)
class _SystemCase(Case):
    @property
    def core(self) -> str:
        return System.core

    def spec(self, target: str | None = None) -> Any:
        return System.from_preset(str(self.preset)).fitted_to(target or str(self.target))


def _case(preset: str, *goals: Goal, quick: bool = False) -> Case:
    form = {"bus": "axi4-lite"}
    return _SystemCase(
        f"system-{preset}", Spec, preset=preset, form=form, samples=0, goals=goals, quick=quick
    )


CHAPTER = Chapter(
    place=90,
    tables={
        "Systems": [
            _case("boot", at_most("lut", 3000), at_most("dsp", 4), quick=True),
            _case("tls", at_most("lut", 11_000), at_most("dsp", 48), at_most("bram18", 22)),
        ]
    },
    headlines=[
        Headline("Secure boot: SHA-256, and RSA verification to 3,072 bits", ("system-boot",), from_c=()),
        Headline("TLS: SHA-2, RSA verification to 4,096 bits, and four curves", ("system-tls",), from_c=()),
    ],
)
