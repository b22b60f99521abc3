# SPDX-License-Identifier: Apache-2.0
"""One module for each command, with `add_arguments` and `main`."""
