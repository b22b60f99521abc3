# SPDX-License-Identifier: Apache-2.0
"""Simulation: operands in, results and cycles out, all at the ports of the bundle's RTL."""

from coprime.sim.build import SIMULATORS
from coprime.sim.simulator import Result, Simulator, simulate

__all__ = ["SIMULATORS", "Result", "Simulator", "simulate"]
