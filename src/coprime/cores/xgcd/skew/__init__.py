# SPDX-License-Identifier: Apache-2.0
"""The skew architecture of `xgcd`."""
