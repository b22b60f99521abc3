# SPDX-License-Identifier: Apache-2.0
"""The divstep architecture of `xgcd`."""
