# SPDX-License-Identifier: Apache-2.0
"""ECDSA and ECDH on the `ecc` core."""
