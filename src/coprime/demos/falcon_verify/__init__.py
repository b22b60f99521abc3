# SPDX-License-Identifier: Apache-2.0
"""Falcon's verification, with its product of polynomials on the `polymul` core."""
