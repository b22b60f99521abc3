# SPDX-License-Identifier: Apache-2.0
"""ML-KEM (FIPS 203) with its transforms and products on the `ntt` core."""
