# SPDX-License-Identifier: Apache-2.0
"""What each bus adds to a small core."""

from collections.abc import Mapping

from coprime.bundle.bus import REGISTER_BUSES
from coprime.bundle.form import BUSES
from coprime.measure.case import Case, at_most
from coprime.model.spec import Spec
from coprime.synth import synthesise


def _case(bus: str) -> Case:
    def added_area(spec: Spec) -> Mapping[str, float]:
        behind, alone = synthesise(spec, bus=bus), synthesise(spec)
        return {"added_lut": behind.lut - alone.lut, "added_ff": behind.ff - alone.ff}

    goals = (at_most("added_lut", 250),) if bus in REGISTER_BUSES else ()
    return Case(
        f"inverse256-{bus}", "xgcd", preset="inverse256", form={"bus": bus}, probe=added_area, goals=goals
    )


CASES = [_case(bus) for bus in BUSES]
