# SPDX-License-Identifier: Apache-2.0
"""The release of coprime."""

VERSION = "0.1.0"
