# SPDX-License-Identifier: Apache-2.0
"""List the cores, or one core's options and presets."""

import argparse
import json
import textwrap
from typing import Any

from coprime.cores.registry import CORES, core_class
from coprime.inputs.arguments import add_json_option, option_choices, option_help, options_by_name
from coprime.model.numbers import to_hex
from coprime.model.options import flag
from coprime.model.spec import Spec
from coprime.output import emit, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)


def main(args: argparse.Namespace) -> int:
    cores = [args.core] if args.core else [core_class(name) for name in CORES]
    if args.json:
        for core in cores:
            emit(_describe(core))
    elif args.core:
        _print_core(_describe(args.core))
    else:
        print_table([(core.core, core.summary) for core in cores])
        print("\n`coprime list CORE` shows a core's options and presets.")
    return 0


def _describe(core: type[Spec]) -> dict[str, Any]:
    example = core()
    return {
        "core": core.core,
        "summary": core.summary,
        "architectures": {
            each.arch_name(): each.summary for each in core.architectures() if each.arch_name()
        },
        "operands": [quantity.name for quantity in example.operands if not quantity.optional],
        "optional_operands": [quantity.name for quantity in example.operands if quantity.optional],
        "results": [quantity.name for quantity in example.results],
        "options": [
            {
                "name": name,
                "flag": flag(name),
                "help": option_help(core, variants),
                "choices": option_choices(variants),
            }
            for name, variants in options_by_name(core).items()
        ],
        "presets": {
            name: {
                key: to_hex(value) if isinstance(value, int) and value >> 53 else value
                for key, value in options.items()
            }
            for name, options in core.all_presets().items()
        },
    }


def _print_core(described: dict[str, Any]) -> None:
    print(f"{described['core']}: {described['summary']}")
    operands = [*described["operands"], *(f"[{name}]" for name in described["optional_operands"])]
    print(f"By default: {' '.join(operands)} -> {' '.join(described['results'])}")
    if described["architectures"]:
        print("\nArchitectures")
        print_table(list(described["architectures"].items()), "  ")
    print("\nOptions")
    for option in described["options"]:
        print(f"  {option['flag']} {'|'.join(option['choices'])}".rstrip())
        print(textwrap.indent(textwrap.fill(option["help"], 100), " " * 6))
    print("\nPresets")
    print_table([(name, _as_flags(options)) for name, options in described["presets"].items()], "  ")


def _as_flags(options: dict[str, Any]) -> str:
    words = []
    for name, value in options.items():
        text = json.dumps(value).strip('"')
        words.append(
            flag(name) if value is True else f"{flag(name)} {text if len(text) <= 40 else text[:20] + '...'}"
        )
    return " ".join(words)
