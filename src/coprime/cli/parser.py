# SPDX-License-Identifier: Apache-2.0
"""An argument parser whose errors are one line."""

import argparse
import re
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from coprime.errors import InputError


class Parser(argparse.ArgumentParser):
    """Raises `InputError` in place of printing the usage and exiting."""

    def __init__(self, prog: str, description: str | None) -> None:
        super().__init__(prog=prog, description=description, allow_abbrev=False)
        # Operands such as -0x1f and -1,2,3 are values, not flags.
        self._negative_number_matcher = re.compile(r"-\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:200]}; see {self.prog} --help")


def summary_of(module: ModuleType) -> str:
    """The first line of a command's docstring, which is its help."""
    return (module.__doc__ or "").strip().partition("\n")[0]


def take_word(argv: Sequence[str], words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The first argument that is one of `words`, and the other arguments."""
    for i, argument in enumerate(argv):
        if argument in words:
            return argument, [*argv[:i], *argv[i + 1 :]]
    return None, list(argv)
