# SPDX-License-Identifier: Apache-2.0
"""Keccak at a round a cycle: `cp_keccak_permutation`, and `cp_keccak_sponge` around it."""
