"""Falcon on the simulated cores."""

from coprime.demos.falcon.encoding import MalformedError
from coprime.demos.falcon.verification import Claim, Verdict, read_claim, verify_claim

__all__ = ["Claim", "MalformedError", "Verdict", "read_claim", "verify_claim"]
