# SPDX-License-Identifier: Apache-2.0
"""Lets `pip install .` succeed on a Linux for whose C library Yosys has no wheel: musl, or an old glibc.

A requirement's marker cannot name the C library, so a wheel that is built there leaves the tools out.
"""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

TOOLS = ("pyosys", "yowasp-nextpnr")
OLDEST_WHEEL = "manylinux_2_27_"


class WithoutTools(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        tags = list(platform_tags())
        if any("linux" in tag for tag in tags) and not any(tag.startswith(OLDEST_WHEEL) for tag in tags):
            needed = self.metadata.core.dependencies
            needed[:] = [each for each in needed if not each.startswith(TOOLS)]
