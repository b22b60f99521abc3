# SPDX-License-Identifier: Apache-2.0
"""Write a bundle: RTL, testbench, datasheet and tool scripts."""

import argparse

from coprime.bundle import generate
from coprime.cli.commands._fitting import fitted_spec, named_target
from coprime.errors import display_path
from coprime.inputs.arguments import (
    add_form_options,
    add_json_option,
    config_from_args,
    form_from_args,
    output_path,
)
from coprime.model.devices import FAMILIES
from coprime.output import emit, harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=output_path, required=True, help="where to write it"
    )
    parser.add_argument("--name", metavar="TOP", help="the top module's name (default: coprime_CORE)")
    parser.add_argument(
        "--target", choices=FAMILIES, help="fit multipliers and memories to this FPGA family, as synth does"
    )
    add_form_options(parser)
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    target = named_target(args)
    spec = fitted_spec(args, target)
    name = config_from_args(args, args.core).top if args.name is None else args.name
    bundle = generate(spec, args.output, name, target=target, **form_from_args(args))
    if args.json:
        emit({"directory": str(bundle.directory), "top": bundle.top, "files": bundle.files})
    else:
        print(
            harmless(
                f"Bundle: {display_path(bundle.directory)} (top module {bundle.top}; start with datasheet.md)"
            )
        )
    return 0
