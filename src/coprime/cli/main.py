# SPDX-License-Identifier: Apache-2.0
"""The `coprime` command: find the module for a command, run it, and turn errors into exit statuses."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from coprime.cli.parser import Parser, summary_of, take_word
from coprime.cores.registry import CORES, core_class
from coprime.demos import DEMOS
from coprime.errors import CoprimeError, InputError, ToolError, excerpt
from coprime.inputs.arguments import add_json_option, add_simulator_option, add_spec_options
from coprime.output import print_table, showing_progress
from coprime.version import VERSION

_COMMANDS = {
    "list": "[CORE]",
    "generate": "CORE OPTS -o DIR",
    "run": "CORE OPTS (OPERAND... | --input FILE)",
    "verify": "CORE OPTS",
    "synth": "CORE OPTS --target T",
    "explore": "CORE OPTS --sweep OPTION=V1,V2 -o DIR",
    "bench": "[CORE] -o DIR",
}
_HELP = ("-h", "--help", "help")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    if argv is None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as for Ctrl-C.
    try:
        with showing_progress():
            status = _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except CoprimeError as error:
        return _fail(str(error), error.exit_status)
    except KeyboardInterrupt:
        return _fail("interrupted", 128 + signal.SIGINT)
    except BrokenPipeError:
        _discard_output()
        return 128 + signal.SIGPIPE
    except OSError as error:
        if argv is None:
            _discard_output()
        return _fail(f"{error.strerror or error}: {error.filename or 'while writing'}", ToolError.exit_status)


def _dispatch(argv: Sequence[str]) -> int:
    if not argv or argv[0] in _HELP:
        return _overview()
    command, rest = argv[0], argv[1:]
    if command == "--version":
        print(f"coprime {VERSION}")
        return 0
    if command == "demo":
        return _demo(rest)
    if command not in _COMMANDS:
        raise InputError(f"there is no command {excerpt(command)}; choose from {', '.join(_COMMANDS)}, demo")

    module = _command(command)
    core, rest = take_word(rest, list(CORES))
    needs_core = _COMMANDS[command].startswith("CORE")
    if core is None and rest and not rest[0].startswith("-"):
        core_class(rest[0])
    if core is None and needs_core and not set(rest) & set(_HELP):
        raise InputError(f"name a core ({', '.join(CORES)}): coprime {command} {_COMMANDS[command]}")
    parser = Parser(f"coprime {command} {core or ('CORE' if needs_core else '[CORE]')}", summary_of(module))
    parser.set_defaults(core=core_class(core) if core else None)
    module.add_arguments(parser)
    if core and needs_core:
        add_spec_options(parser, core_class(core), skip=getattr(module, "OWN_OPTIONS", ()))
    return int(module.main(parser.parse_intermixed_args(rest)))


def _demo(argv: Sequence[str]) -> int:
    names = list(DEMOS)

    def load(name: str) -> ModuleType:
        return import_module(f"coprime.demos.{DEMOS[name]}")

    if not argv or argv[0] in _HELP:
        print("usage: coprime demo NAME [--help]\n")
        print_table([(name, summary_of(load(name))) for name in names], "  ")
        return 0
    name, rest = take_word(argv, names)
    if name is None:
        raise InputError(f"there is no demo {excerpt(argv[0])}; choose from {', '.join(names)}")
    module = load(name)
    parser = Parser(f"coprime demo {name}", summary_of(module))
    add_json_option(parser)
    add_simulator_option(parser)
    module.add_arguments(parser)
    return int(module.main(parser.parse_intermixed_args(rest)))


def _command(name: str) -> ModuleType:
    return import_module(f"coprime.cli.commands.{name}")


def _overview() -> int:
    print("coprime: FPGA cores for cryptographic arithmetic\n")
    rows = [(f"coprime {name} {usage}", summary_of(_command(name))) for name, usage in _COMMANDS.items()]
    print_table([*rows, ("coprime demo NAME", "Run a real computation on a simulated core.")], "  ")
    print(f"\nCORE is one of {', '.join(CORES)}. `coprime COMMAND CORE --help` lists OPTS.")
    return 0


def _fail(message: str, status: int) -> int:
    one_line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
    print(f"coprime: {one_line}", file=sys.stderr)
    return status


def _discard_output() -> None:
    """Keep Python from failing again as it flushes standard output at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
