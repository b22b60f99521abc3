# SPDX-License-Identifier: Apache-2.0
"""The hybrid modular multiplier: options and the parameters of `cp_modmul`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, ClassVar

from pydantic import Field

from coprime.cores.modmul import datasheet, model, moduli, planner, striped
from coprime.cores.modmul.command import MAX_BITS, Multiply
from coprime.cores.modmul.plan import BLOCK_BITS, MAX_FOLDS, Plan
from coprime.cores.modmul.planner import Leaves, Tables
from coprime.errors import InputError
from coprime.model.design import Bits, Datasheet, Design
from coprime.model.devices import Dsp, dsp_option
from coprime.model.frames import join_words
from coprime.model.options import DERIVED, Count, Modulus
from coprime.model.queues import booked_queue_depth
from coprime.model.spec import Spec

MIN_BITS = 8
_DEFAULT_BITS = 256
_CHOICES = ("folds", "table_bits", "max_dsp", "max_bram", "leaves", "tables")
_FLAT_BITS = 512
UNITS = tuple(f"cp_modmul_{part}" for part in ("karatsuba", "fold", "chain", "lane_add", "fine", "ports"))
"""The modules that `synth` maps one by one for wider operands. As one, they would take hours."""


class Modmul(Spec):
    """a * b mod a fixed modulus, fully pipelined."""

    core: ClassVar[str] = "modmul"
    summary: ClassVar[str] = "Modular multiplication by a fixed modulus, one result every cycle"
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        name: {"modulus": hex(modulus)} for name, modulus in moduli.NAMED.items()
    }
    examples: ClassVar[Sequence[Mapping[str, Any]]] = (
        {"bits": 64, "folds": 1, "table_bits": 4},
        {"modulus": "2^97-2^40+2^3", "bits": 100, "folds": 2, "table_bits": 8, "dsp": "18x18"},
        {"bits": 106, "folds": 1, "table_bits": 5, "no_backpressure": True},
        {"bits": 271, "folds": 0},  # The least width whose pre-adders have three slices.
        {"bits": 66, "dsp": "25x18", "max_dsp": 4, "folds": 0},  # Striped leaves, and chains.
    )

    modulus: Modulus = Field(
        default=DERIVED,
        description="The modulus, odd or even, of 8 to 3,072 bits; if absent, a stand-in of --bits bits",
    )
    bits: Count = Field(
        default=DERIVED,
        ge=MIN_BITS,
        le=MAX_BITS,
        description="Width of the operands; the modulus's length or more",
    )
    folds: Count = Field(
        default=DERIVED,
        ge=0,
        le=MAX_FOLDS,
        description="Folding stages, which trade tables for DSPs; planned if absent",
    )
    table_bits: Count = Field(
        default=DERIVED,
        ge=planner.TABLE_BITS[0],
        le=planner.TABLE_BITS[-1],
        description="Address bits of each table, in block RAM from 8 up; planned if absent",
    )
    dsp: Dsp = Field(
        default="27x27", description="The device's multiplier: Intel, UltraScale, 7-series, ECP5 or iCE40"
    )
    max_dsp: Count | None = Field(default=None, ge=0, description="The most DSP blocks that the plan may use")
    max_bram: Count | None = Field(
        default=None, ge=0, description="The most 18-kbit block RAMs that the plan may use"
    )
    no_backpressure: bool = Field(
        default=False, description="Leave out the output queue; m_axis_tready is ignored"
    )
    leaves: Leaves = Field(
        default=DERIVED,
        description="The multiplier's leaves; striped ones trade DSPs for LUTs; planned if absent",
    )
    tables: Tables = Field(
        default=DERIVED,
        description="How the tables are added; chained ones share LUTs with their adders; planned if absent",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        modulus = options.get("modulus", moduli.stand_in(options.get("bits", _DEFAULT_BITS)))
        bits = options.get("bits", modulus.bit_length())
        _check_modulus(modulus, bits)
        plan = planner.choose(planner.Request(modulus, bits, options["dsp"], *map(options.get, _CHOICES)))
        return {
            "modulus": modulus,
            "bits": bits,
            "folds": plan.fold_count,
            "table_bits": plan.table_bits,
            "leaves": "karatsuba" if plan.stripes is None else "striped",
            "tables": "chained" if plan.chained else "tree",
        }

    @classmethod
    def target_options(cls, target: str) -> Mapping[str, Any]:
        return dsp_option(target)

    @classmethod
    def migrated(cls, parameters: Mapping[str, Any]) -> Mapping[str, Any]:
        """A manifest that names neither has the paper's leaves and tree, and so their latency."""
        return {"leaves": "karatsuba", "tables": "tree", **parameters}

    @cached_property
    def plan(self) -> Plan:
        """The stages' widths, and the predicted resources."""
        form = {"chained": self.tables == "chained", "backpressure": self.takes_backpressure}
        plan = Plan(self.modulus, self.bits, self.dsp, self.folds, self.table_bits, **form)
        return planner.with_stripes(plan, self.max_dsp) if self.leaves == "striped" else plan

    @property
    def latency(self) -> int:
        """The predicted `cycles`."""
        return self.plan.latency

    def build_commands(self) -> Sequence[Multiply]:
        return [Multiply(self.plan)]

    def design(self) -> Design:
        plan, folds = self.plan, self.plan.folds

        def each_fold(values: Iterable[int], width: int = 32) -> Bits:
            return Bits(MAX_FOLDS * width, join_words(values, width))

        parameters: dict[str, int | Bits] = {
            "BITS": self.bits,
            "MODULUS_BITS": plan.n,
            "MAX_LIMB": plan.limb,
            "MULTIPLY_CYCLES": plan.multiply_cycles,
            "FOLDS": self.folds,
            "TABLE_BITS": self.table_bits,
            "BLOCK_BITS": BLOCK_BITS,
            "BACKPRESSURE": Bits(1, int(self.takes_backpressure)),
        }
        if folds:
            parameters |= {
                "FOLD_ASIDE": each_fold(accumulate(fold.trimmed for fold in folds)),
                "FOLD_HIGH": each_fold(fold.high for fold in folds),
                "FOLD_LOW": each_fold(fold.low for fold in folds),
                "FOLD_TILE": each_fold(fold.tile for fold in folds),
                "FOLD_TILE_CYCLES": each_fold(fold.tile_cycles for fold in folds),
                "FOLD_CONSTANT": each_fold((fold.constant for fold in folds), plan.n),
            }
        if plan.stripes is not None:
            parameters |= {"STRIPE": striped.stripe_bits(self.dsp), "MAX_STRIPES": plan.stripes}
        if plan.chained:
            parameters |= {"LINKS": plan.links, "LANES": plan.lanes, "WINDOW_LSB": plan.window_lsb}
        return Design(
            "cp_modmul", parameters, model.roms(plan), apart=UNITS if self.bits > _FLAT_BITS else ()
        )

    def datasheet(self) -> Datasheet:
        return datasheet.describe(self.plan)

    def derived_values(self) -> Mapping[str, Any]:
        return {
            "latency": self.latency,
            "planned_dsp": self.plan.dsp_blocks,
            "planned_bram18": self.plan.bram18,
        }

    @property
    def takes_backpressure(self) -> bool:
        return not self.no_backpressure

    @property
    def wiping_repeats(self) -> int:
        """The pipeline never stops, so one frame flushes it. Each word of the queue needs its own."""
        if self.no_backpressure:
            return 1
        return booked_queue_depth(1 + self.plan.datapath_cycles, registered=True)


def _check_modulus(modulus: int, bits: int) -> None:
    length = modulus.bit_length()
    if modulus <= 0 or length < MIN_BITS:
        has = f"has {length} bits" if modulus > 0 else "is not positive"
        raise InputError(f"--modulus {has}; the nearest that works has {MIN_BITS} bits, 2^{MIN_BITS - 1}")
    if length > MAX_BITS:
        raise InputError(
            f"--modulus has {length} bits; the nearest that works has {MAX_BITS}, 2^{MAX_BITS}-1"
        )
    if bits < length:
        raise InputError(
            f"--bits {bits} is narrower than the modulus; the nearest that works is --bits {length}"
        )
