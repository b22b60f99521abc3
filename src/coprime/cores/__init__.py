# SPDX-License-Identifier: Apache-2.0
"""What each core is: its options, frames, reference arithmetic and SystemVerilog."""
