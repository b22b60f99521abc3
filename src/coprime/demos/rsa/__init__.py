# SPDX-License-Identifier: Apache-2.0
"""Signing and verifying RSA signatures on a simulated core."""
