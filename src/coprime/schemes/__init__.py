# SPDX-License-Identifier: Apache-2.0
"""The standards in plain Python: references for the cores, and the host's part of the demos.

Nothing here reads a file or runs a simulator, and nothing here takes constant time.
"""
