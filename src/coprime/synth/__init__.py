# SPDX-License-Identifier: Apache-2.0
"""Synthesis with Yosys, and place and route with nextpnr."""

from coprime.synth.mapping import count_multipliers
from coprime.synth.report import Synthesis, synthesise
from coprime.synth.targets import TARGETS

__all__ = ["TARGETS", "Synthesis", "count_multipliers", "synthesise"]
