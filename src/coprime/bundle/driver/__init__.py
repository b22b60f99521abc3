# SPDX-License-Identifier: Apache-2.0
"""The C driver of a core that stands behind registers, made from its commands' layouts."""

from coprime.bundle.driver.files import driver_files

__all__ = ["driver_files"]
