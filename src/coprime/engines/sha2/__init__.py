# SPDX-License-Identifier: Apache-2.0
"""SHA-2 at a round a cycle. `cp_sha2` is its outermost module."""
