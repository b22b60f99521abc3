# SPDX-License-Identifier: Apache-2.0
"""Falcon: the formats of its keys and signatures, and verification."""
