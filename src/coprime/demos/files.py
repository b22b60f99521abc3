# SPDX-License-Identifier: Apache-2.0
"""The files that the demos with keys read and write."""

import argparse
import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from coprime.errors import InputError
from coprime.inputs.arguments import output_path
from coprime.inputs.text import open_binary
from coprime.output import emit
from coprime.storage import is_same_file, write_atomically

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


def add_output(parser: argparse.ArgumentParser, what: str) -> None:
    """Add `-o`."""
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=output_path, help=f"for {what}; default: print it as hex"
    )


def check_output(args: argparse.Namespace, *inputs: str) -> None:
    """Refuse, before a long simulation, an `-o` that would fail or overwrite one of these options' files."""
    if not args.output:
        return
    output = Path(args.output)
    if str(output) == "-":
        raise InputError("-o takes a file; leave it out to print the result as hex")
    if output.is_dir():
        raise InputError(f"{output} is a folder; give -o the name of a file")
    if not output.parent.is_dir():
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    for name in inputs:
        if (path := getattr(args, name)) and is_same_file(output, path):
            raise InputError(f"-o would overwrite the --{name} file; choose another name")


def deliver(
    args: argparse.Namespace, result: bytes, summary: str, fields: Mapping[str, object], secret: bool = False
) -> None:
    """Write a signature or a secret to `-o`, or else print it. `fields` are what `--json` prints."""
    if args.output:
        write_atomically(args.output, result, private=secret)
    if args.json:
        emit(fields)
    elif args.output:
        print(f"{summary} {'It' if secret else 'The signature'} is in {args.output}.")
    else:
        print(summary, file=sys.stderr)
        print(result.hex())
