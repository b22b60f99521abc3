# SPDX-License-Identifier: Apache-2.0
"""Write a bundle: RTL, testbench, datasheet and tool scripts."""

import argparse

from coprime.bundle import generate
from coprime.errors import display_path
from coprime.inputs.arguments import (
    add_form_options,
    add_json_option,
    config_from_args,
    form_from_args,
    output_path,
    spec_from_args,
)
from coprime.output import emit, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=output_path, required=True, help="where to write it"
    )
    parser.add_argument("--name", metavar="TOP", help="the top module's name (default: coprime_CORE)")
    add_form_options(parser)
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    spec = spec_from_args(args, args.core)
    name = config_from_args(args, args.core).top if args.name is None else args.name
    bundle = generate(spec, args.output, name, **form_from_args(args))
    if args.json:
        emit({"directory": str(bundle.directory), "top": bundle.top, "files": bundle.files})
    else:
        print(
            harmless(
                f"Bundle: {display_path(bundle.directory)} (top module {bundle.top}; start with datasheet.md)"
            )
        )
    return 0
