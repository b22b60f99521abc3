# SPDX-License-Identifier: Apache-2.0
"""The lean architecture of `rns`."""
