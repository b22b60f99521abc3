# SPDX-License-Identifier: Apache-2.0
"""The benchmark: its cases, their goals and the pages made from them."""
