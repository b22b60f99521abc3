# SPDX-License-Identifier: Apache-2.0
"""What a core is made of: options, numbers, frames, commands, microcode and devices."""
