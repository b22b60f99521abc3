# SPDX-License-Identifier: Apache-2.0
"""Running outside programs, and keeping what they make."""
