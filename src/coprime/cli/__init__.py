# SPDX-License-Identifier: Apache-2.0
"""The command line: options, reading operands and printing. No arithmetic."""
