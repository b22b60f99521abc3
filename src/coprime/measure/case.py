# SPDX-License-Identifier: Apache-2.0
"""What a benchmark case is. The cases themselves are listed under `coprime.bench.cases`.

Figures are named. Simulation gives `cycles` and `total_cycles` (means), `cycles_spread` (the longest
less the shortest) and `interval` (mean cycles between results fed back to back). Synthesis gives
`lut`, `ff`, `dsp`, `bram18`, `elut`, `cost` (elut x cycles) and `dsp_cycles`. Routing gives
`fmax_mhz` (the median of the seeds), `fmax_low_mhz`, `fmax_high_mhz`, `time_us`,
`ecp5_lut`, `ecp5_elut`, `per_second` (Fmax / cycles) and `area_time` (ECP5 elut x
cycles / Fmax in MHz). A case's `probe` may add more, or replace `cycles` before the products are taken.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from coprime.bundle import Form
from coprime.cores.registry import core_class
from coprime.model.frames import Operands
from coprime.model.spec import Spec


@dataclass(frozen=True)
class Goal:
    """A bound on one figure, or on its ratio to the same figure of the case named `of`."""

    figure: str
    bound: float
    is_upper: bool
    of: str | None = None


def at_most(figure: str, bound: float, of: str | None = None) -> Goal:
    """The figure must not exceed the bound."""
    return Goal(figure, bound, True, of)


def at_least(figure: str, bound: float, of: str | None = None) -> Goal:
    """The figure must reach the bound."""
    return Goal(figure, bound, False, of)


@dataclass(frozen=True)
class Paper:
    """Published figures for a case, under the names of ours, with where they come from."""

    source: str
    """Author, title and table."""
    tool: str
    """The vendor tool and device behind the areas and the clock."""
    figures: Mapping[str, float]


@dataclass(frozen=True)
class Case:
    """One row of the benchmark."""

    name: str
    """Unique within the core, and fit to head a row."""
    core: str
    options: Mapping[str, Any] = field(default_factory=dict)
    preset: str | None = None
    target: str | None = "xc7"
    """Where the area is measured; None leaves synthesis out."""
    route: bool = False
    """Also place and route on ECP5."""
    seeds: int = 3
    """How often it is routed, each time from another seed."""
    form: Form = field(default_factory=Form)
    samples: int = 2
    """How many operations are simulated. With none and no target, the case is its probe alone."""
    operands: Callable[[Any, Random], Operands] | None = None
    """Draws the operands from the spec, in place of its `random_operands`."""
    probe: Callable[[Any], Mapping[str, float]] | None = None
    """Measures further figures, given the spec."""
    probed: Callable[[Any], Spec] | None = None
    """The other configuration that the probe builds, if there is one."""
    versions: Callable[[], Mapping[str, str]] | None = None
    """Of the software that the probe times."""
    paper: Paper | None = None
    goals: tuple[Goal, ...] = ()
    quick: bool = False
    """Part of `bench --quick`."""

    def spec(self, target: str | None = None) -> Spec:
        """The configuration that is measured, fitted to a family as `coprime synth` fits it."""
        core = core_class(self.core)
        fitted = core.target_options(target or self.target or "")
        return core.layered(fitted, core.preset_options(self.preset) if self.preset else {}, self.options)

    def records(self, spec: Spec) -> list[Operands]:
        """The operands that are simulated: always the same."""
        rng, draw = Random(0), self.operands or Spec.random_operands
        return [draw(spec, rng) for _ in range(self.samples)]
