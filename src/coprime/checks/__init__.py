# SPDX-License-Identifier: Apache-2.0
"""`verify`: the same checks for any core, on its RTL or on its mapped netlist."""

from coprime.checks.report import Verification, verify

__all__ = ["Verification", "verify"]
