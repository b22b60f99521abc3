# SPDX-License-Identifier: Apache-2.0
"""Units that several cores assemble, each with its RTL and what a core's plan must know of it."""
