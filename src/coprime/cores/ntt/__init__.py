# SPDX-License-Identifier: Apache-2.0
"""Number-theoretic transforms and matrix-vector products, as FIPS 203 and 204 define them."""

from coprime.cores.ntt.spec import NttEngine

__all__ = ["NttEngine"]
