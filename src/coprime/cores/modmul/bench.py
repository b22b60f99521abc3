# SPDX-License-Identifier: Apache-2.0
"""The hybrid modular multiplier at each size in its paper's Table I, and on Cyclone V, xc7 and ECP5.

The moduli are the dense stand-ins, since a sparse one would make the folds smaller.
"""

import os
import sys
import time
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory

from coprime.cores.modmul.spec import Modmul
from coprime.errors import ToolError
from coprime.model.benchmark import (
    OUR_FLOW,
    Case,
    Chapter,
    Goal,
    Headline,
    Lab,
    Paper,
    Peer,
    at_least,
    at_most,
)

_SOURCE = (
    'Gribok, Langhammer and Pasca, "FPGA Modular Multipliers using Hybrid Reduction Techniques", Table I'
)
_EVERY_CYCLE = at_most("interval", 1)
_SAMPLES = 300  # More than the output queue holds, so that a shortage of places would show.


def multipliers(spec: Modmul, lab: Lab) -> dict[str, float]:
    """The multipliers in the netlist, beside the planner's predictions."""
    sizes = lab.multipliers(spec)
    return {
        "multipliers": sum(sizes.values()),
        "widest_multiplier": max(max(size) for size in sizes),
        "planned_multipliers": spec.plan.multipliers,
        "planned_cycles": spec.latency,
    }


def tool_costs(spec: Modmul) -> dict[str, float]:
    """The time to generate a bundle, and the time and memory to build and simulate it from an empty cache."""
    with TemporaryDirectory() as scratch:
        bundle = Path(scratch) / "bundle"
        options = [f"--modulus={spec.modulus:#x}", f"--folds={spec.folds}", f"--table-bits={spec.table_bits}"]
        generating, _ = _timed(scratch, "generate", spec.core, *options, "-o", str(bundle))
        verifying, peak = _timed(scratch, "verify", spec.core, *options, "--simulator=verilator")
    return {"seconds_to_generate": generating, "seconds_to_simulate": verifying, "peak_gigabytes": peak}


def multipliers_and_tool_costs(spec: Modmul, lab: Lab) -> dict[str, float]:
    """Both."""
    return multipliers(spec, lab) | tool_costs(spec)


def _timed(cache: str, *arguments: str) -> tuple[float, float]:
    """A command's seconds, and the gigabytes of its largest process."""
    start = time.monotonic()
    command = [sys.executable, "-m", "coprime", *arguments]
    with Popen(
        command, env={**os.environ, "COPRIME_CACHE": cache}, stdout=DEVNULL, stderr=DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise ToolError(f"coprime {arguments[0]} failed while it was timed; run it alone to see why")
    return time.monotonic() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _published(bits: int, folds: int, figures: tuple[int, ...], *more: Goal, is_target: bool = True) -> Case:
    """A row of the paper: cycles, ALMs, DSPs, M20Ks and MHz. `more` bounds the figures of `tool_costs`."""
    named = dict(zip(("cycles", "alm", "multipliers", "m20k", "fmax_mhz"), figures, strict=True))
    goals = (
        at_most("multipliers", named["multipliers"]),
        at_most("widest_multiplier", 27),
        at_most("cycles", named["cycles"]),
        _EVERY_CYCLE,
    )
    return Case(
        f"{bits}-folds{folds}",
        Modmul,
        {"bits": bits, "folds": folds, "table_bits": 9, "dsp": "27x27"},
        target=None,
        samples=_SAMPLES,
        probe=multipliers_and_tool_costs if more else multipliers,
        paper=Paper(_SOURCE, "Quartus Prime 23.4, Agilex 7", named),
        goals=(*goals, *more) if is_target else (),
        quick=bits == 256,
    )


def _mapped(case: Case) -> Case:
    """The same row on the only family here with the paper's 27x27 multiplier."""
    return replace(
        case, name=f"{case.name}-cyclonev", target="cyclonev", probe=multipliers, goals=(), quick=False
    )


_TABLE_1 = [
    _published(256, 1, (57, 11_505, 75, 105, 804)),
    _published(512, 1, (82, 40_127, 225, 377, 758), is_target=False),
    _published(512, 2, (98, 41_261, 285, 195, 771)),
    _published(1024, 2, (135, 140_831, 855, 756, 635)),
    _published(1024, 3, (151, 142_972, 975, 392, 623), is_target=False),
    _published(
        2048,
        3,
        (201, 470_627, 2925, 1587, 569),
        at_most("seconds_to_generate", 20),
        at_most("seconds_to_simulate", 600),
        at_most("peak_gigabytes", 8),
    ),
]

_CASES: list[Case] = [
    *_TABLE_1,
    *map(_mapped, _TABLE_1),
    Case("bn254", Modmul, {"dsp": "25x18"}, preset="bn254", samples=_SAMPLES, goals=(_EVERY_CYCLE,)),
    *(
        Case(name, Modmul, {"dsp": "25x18", "no_backpressure": True}, name, samples=_SAMPLES, goals=goals)
        for name, goals in (
            ("babybear", (at_most("lut", 500), at_most("dsp", 4), _EVERY_CYCLE)),
            ("mersenne31", (_EVERY_CYCLE,)),
            ("goldilocks", (_EVERY_CYCLE,)),
            ("bls12-381", (at_most("lut", 66_000), at_most("dsp", 162), _EVERY_CYCLE)),
        )
    ),
    Case(
        "p256-40-dsp",
        Modmul,
        {"dsp": "25x18", "max_dsp": 40},
        "p256",
        samples=_SAMPLES,
        goals=(at_most("lut", 30_000), at_most("dsp", 40), _EVERY_CYCLE),
    ),
    Case(
        "256-planned-xc7",
        Modmul,
        {"bits": 256, "dsp": "25x18", "no_backpressure": True},
        samples=_SAMPLES,
        goals=(at_most("lut", 32_000), at_most("dsp", 81), _EVERY_CYCLE),
    ),
    Case(
        "256-striped-xc7",
        Modmul,
        {"bits": 256, "dsp": "25x18", "no_backpressure": True, "leaves": "striped"},
        samples=_SAMPLES,
        goals=(at_most("dsp", 54), _EVERY_CYCLE),
    ),
    Case(
        "128-planned-ecp5",
        Modmul,
        {"bits": 128, "dsp": "18x18"},
        target="ecp5",
        route=True,
        samples=_SAMPLES,
        goals=(at_least("fmax_mhz", 120), _EVERY_CYCLE),
    ),
]

_ZCASH = Peer(
    "zcash-fpga Barrett multiplier",
    f"{OUR_FLOW}, after widening a signal that was too narrow",
    {"elut": 184_000, "dsp": 404},
)

CHAPTER = Chapter(
    place=50,
    tables={"cases": _CASES},
    headlines=(
        Headline(
            "256-bit product, one a cycle",
            ("bn254", "p256-40-dsp", "256-folds1-cyclonev"),
            (_ZCASH,),
            ("256-folds1-cyclonev",),
        ),
        Headline("381-bit product, one a cycle", ("bls12-381",)),
        Headline(
            "2,048-bit product, one a cycle",
            ("2048-folds3-cyclonev",),
            published=("2048-folds3-cyclonev",),
            from_c=(),  # Its simulator takes many minutes to build.
        ),
        Headline("31- and 64-bit products, one a cycle", ("babybear", "goldilocks")),
    ),
)
