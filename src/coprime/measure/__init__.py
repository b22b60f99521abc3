# SPDX-License-Identifier: Apache-2.0
"""Measuring one configuration, and running and storing many such jobs."""
