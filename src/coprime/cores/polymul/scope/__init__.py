# SPDX-License-Identifier: Apache-2.0
"""The two SCOPE architectures of `polymul`."""
