# SPDX-License-Identifier: Apache-2.0
"""Falcon on the simulated cores."""

from coprime.demos.falcon_verify.encoding import MalformedError
from coprime.demos.falcon_verify.verification import Claim, Verdict, read_claim, verify_claim

__all__ = ["Claim", "MalformedError", "Verdict", "read_claim", "verify_claim"]
