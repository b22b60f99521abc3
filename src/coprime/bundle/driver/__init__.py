# SPDX-License-Identifier: Apache-2.0
"""The C driver of a core that stands behind registers, from the C library and its commands' layouts."""

from coprime.bundle.driver.files import driver_files
from coprime.bundle.driver.ports import port_files, port_uses
from coprime.bundle.driver.simulation import simulation_files
from coprime.bundle.driver.system import system_driver_files

__all__ = ["driver_files", "port_files", "port_uses", "simulation_files", "system_driver_files"]
