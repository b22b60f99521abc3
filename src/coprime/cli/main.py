# SPDX-License-Identifier: Apache-2.0
"""The `coprime` command: run a subcommand, and turn errors and signals into exit statuses."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress

from coprime.cli.tree import command_tree
from coprime.errors import CoprimeError, InputError, ToolError, display_path, without
from coprime.output import notice, showing_progress
from coprime.tools.signals import Stopped, stopping_on_signals

_BROKEN_PIPE = 141  # What a shell reports for SIGPIPE.


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status. Without `argv` it is this process's own."""
    is_process = argv is None
    words = sys.argv[1:] if argv is None else list(argv)

    def fail(message: str, status: int) -> int:
        with suppress(OSError):
            notice(without(words, message))
        return status

    try:
        if is_process:
            _prepare_streams()
        with stopping_on_signals() if is_process else nullcontext(), showing_progress():
            status = _run(words)
        sys.stdout.flush()
        return status
    except CoprimeError as error:
        return fail(str(error), error.exit_status)
    except KeyboardInterrupt as error:
        return fail("interrupted", 128 + (error.number if isinstance(error, Stopped) else signal.SIGINT))
    except BrokenPipeError:
        return _BROKEN_PIPE
    except OSError as error:
        place = display_path(error.filename) if error.filename else "while writing"
        return fail(f"{error.strerror or error}: {place}", ToolError.exit_status)
    finally:
        if is_process:
            _settle_output()


def _run(words: list[str]) -> int:
    if words[:1] == ["help"] or words[:2] == ["demo", "help"]:
        words = [word for word in words if word != "help"] + ["--help"]
    try:
        args = command_tree().parse("coprime", words)
    except SystemExit:  # --help or --version has been printed.
        return 0
    return int(args.main(args) or 0)


def _prepare_streams() -> None:
    """Python has None for a stream that was closed, and cannot print a name that is not UTF-8."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        sys.stdout = io.StringIO()
        raise InputError("standard output is closed; to discard the results, send them to /dev/null")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _settle_output() -> None:
    """Keep Python from failing again as it flushes its streams at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
