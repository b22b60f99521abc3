# SPDX-License-Identifier: Apache-2.0
"""RSA from the key alone: sign, verify and exponentiate."""

from coprime.cores.rsa.spec import Rsa

__all__ = ["Rsa"]
