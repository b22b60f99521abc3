# SPDX-License-Identifier: Apache-2.0
"""The files that the demos with keys read and write."""

import argparse
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from coprime.errors import InputError
from coprime.inputs.text import open_binary

SAMPLE_MESSAGE = b"coprime"


def files_given(args: argparse.Namespace, *names: str) -> bool:
    """Whether these file options are all there. Some of them without the rest are refused."""
    paths = {f"--{name}": getattr(args, name) for name in names}
    missing = [flag for flag, path in paths.items() if path is None]
    if 0 < len(missing) < len(paths):
        raise InputError(
            f"{missing[0]} is missing; give all of {' '.join(paths)}, or none for a throwaway key"
        )
    if [*paths.values(), args.config].count("-") > 1:
        raise InputError("only one file can come from standard input")
    return not missing


def message_of(args: argparse.Namespace) -> AbstractContextManager[BinaryIO]:
    """The file of `--message`, or the sample."""
    return BytesIO(SAMPLE_MESSAGE) if args.message is None else open_binary(args.message)


def check_output(output: Path, inputs: dict[str, str | None]) -> None:
    """Refuse now what would otherwise fail, or lose a file, after a long simulation."""
    if str(output) == "-":
        raise InputError("-o takes a file; leave it out to print the result as hex")
    if output.is_dir():
        raise InputError(f"{output} is a folder; give -o the name of a file")
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    for flag, path in inputs.items():
        if path and output.exists() and Path(path).exists() and output.samefile(path):
            raise InputError(f"-o would overwrite the {flag} file; choose another name")
