# SPDX-License-Identifier: Apache-2.0
"""The transform architecture of `polymul`."""
