# SPDX-License-Identifier: Apache-2.0
"""Running a tool with its output in a log, and reporting its failure in one line."""

import os
import re
import secrets
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from coprime.errors import ToolError
from coprime.tools.cache import cache_root
from coprime.tools.signals import starting, stop_process, stopping

_COMPLAINT = re.compile(r"^.*(?:\berror\b|No space left).*$", re.IGNORECASE | re.MULTILINE)


class ToolFailure(ToolError):
    """A tool ran and failed. `output` is all that it printed."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output


def run_tool(name: str, command: Sequence[str | Path], folder: Path) -> str:
    """Run `command` in `folder` and return what it printed. No shell sees the arguments."""
    # A tool that is stopped leaves its temporary files, so it gets a folder of its own for them.
    with (
        TemporaryDirectory(prefix="coprime-", ignore_cleanup_errors=True) as scratch,
        _start(name, command, folder, {**os.environ, "TMPDIR": scratch}) as done,
    ):
        try:
            output = done.communicate()[0].decode(errors="replace")
        except BaseException:
            stop_process(done.pid)
            raise
    if done.returncode == 0:
        return output
    if stopping.is_set():
        raise ToolError(f"{name} was interrupted")
    complaint = _COMPLAINT.search(output)
    if done.returncode < 0:
        cause = f"it was stopped by signal {-done.returncode}"
    else:
        cause = complaint[0].strip()[:240] if complaint else f"exit status {done.returncode}"
    raise ToolFailure(f"{name} failed ({cause}); {_keep_log(name, output)}", output)


def _start(
    name: str, command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
) -> "subprocess.Popen[bytes]":
    with starting:
        if stopping.is_set():
            raise ToolError(f"{name} was interrupted")
        try:
            return subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        except OSError as error:
            raise ToolError(f"cannot start {name}: {error.strerror}") from None


def _keep_log(name: str, output: str) -> str:
    log = cache_root() / "logs" / f"{re.sub(r'[^a-z]+', '-', name.lower())}-{secrets.token_hex(4)}.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.touch(0o600)
        log.write_text(output, encoding="utf-8")
    except OSError as error:
        return f"its log could not be saved: {error.strerror}"
    return f"its log is {log}"


@cache
def tool_says(*command: str) -> str:
    """The first line that a quick query, such as `--version`, prints."""
    return run_tool(Path(command[0]).name, command, Path(os.sep)).partition("\n")[0].strip()


def find_compiler() -> str:
    """The C++ compiler: `CXX`, or the first of the usual ones on PATH."""
    chosen = os.environ.get("CXX")
    for name in [chosen] if chosen else ["g++", "clang++", "c++"]:
        if path := shutil.which(name):
            return os.path.abspath(path)
    missing = (
        f"the C++ compiler {chosen!r} named by CXX is missing" if chosen else "no C++ compiler is on PATH"
    )
    raise ToolError(f"{missing}; simulation needs one (on Debian: apt-get install g++)")
