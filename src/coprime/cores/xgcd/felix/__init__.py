# SPDX-License-Identifier: Apache-2.0
"""The FELIX architecture of `xgcd`."""
