# SPDX-License-Identifier: Apache-2.0
"""The ring architecture of `rns`."""
