# SPDX-License-Identifier: Apache-2.0
"""ML-DSA (FIPS 204) signature verification with its transforms and products on the `ntt` core."""
