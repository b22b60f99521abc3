# SPDX-License-Identifier: Apache-2.0
"""Terminals, closed streams, odd names, and outputs that are not plain files."""

import json
import os
import pty
import stat
import subprocess
import sys
from contextlib import suppress

import pytest

from coprime import Gfdiv, InputError, generate
from coprime.storage import replacing, write_atomically

AES = Gfdiv.from_preset("aes")
SLOW_WORK = """
import time
from coprime import output
output._QUIET_SECONDS = 0
with output.showing_progress(), output.progress("Counting [sheep]", 4) as advance:
    advance(3)
    time.sleep(1.5)
    output.emit({"r": "7" * 200})
output.print_table([("name", "use"), ("[b]", "word " * 30)], header=True)
"""


def shell(line, folder):
    """Run a line in which `coprime` is this package."""
    script = 'coprime() { "$PYTHON" -m coprime "$@"; }; ' + line
    environment = {**os.environ, "PYTHON": sys.executable, "PYTHONIOENCODING": "utf-8:strict"}
    return subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("coprime run gfdiv --preset aes --input - <&-", 2, "standard input: it is closed"),
        ("coprime run gfdiv --config - 1 2 0>write-only", 2, "cannot read standard input"),
        ("coprime --help >&-", 2, "standard output is closed"),
        ("coprime --help >/dev/full", 3, "No space left"),
        ("coprime nonsense 2>&-", 2, ""),
        ("coprime nonsense 2>/dev/full", 2, ""),
    ],
)
def test_a_stream_that_cannot_be_used(tmp_path, line, status, cause):
    done = shell(line, tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", bool(cause))
    assert cause in done.stderr


def test_a_name_that_is_not_utf_8(tmp_path):
    done = shell(r"coprime generate gfdiv --preset aes -o $'caf\xe9'", tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and "Bundle: caf" in done.stdout
    assert os.path.isfile(os.fsencode(tmp_path) + b"/caf\xe9/manifest.json")


def test_a_terminal_gets_bars_and_fitted_tables_but_json_stays_whole():
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "60"}
    with subprocess.Popen(
        [sys.executable, "-c", SLOW_WORK], stdout=terminal, stderr=terminal, env=environment
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):
            while data := os.read(screen, 4096):
                shown += data
    os.close(screen)
    text = shown.decode()
    assert "Counting [sheep]" in text and "3/4" in text and "━" in text
    assert json.dumps({"r": "7" * 200}) in text
    assert "[b]" in text and "word " * 9 in text and "word " * 13 not in text


def test_a_pipe_gets_plain_lines():
    environment = {**os.environ, "FORCE_COLOR": "1", "COLUMNS": "60"}
    done = subprocess.run([sys.executable, "-c", SLOW_WORK], capture_output=True, text=True, env=environment)
    assert done.stderr.startswith("Counting [sheep] 3/4 [") and "\x1b" not in done.stdout + done.stderr
    assert done.stdout.splitlines()[1:] == ["name  use", "[b]   " + " ".join(["word"] * 30)]


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_followed(tmp_path, exists):
    if exists:
        (tmp_path / "real").touch(0o640)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"new"
    assert not exists or stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o640


def test_a_fifo_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(tmp_path / "pipe", b"new")
        assert reader.read() == b"new" and (tmp_path / "pipe").is_fifo()
    with pytest.raises(InputError, match="not a folder"):
        generate(AES, tmp_path / "pipe")


def test_dev_stdout_adds_to_the_file_that_the_shell_opened(tmp_path):
    code = "from coprime.storage import write_atomically as write; write('/dev/stdout', b'two ')"
    assert shell(f'{{ printf "one "; "$PYTHON" -c "{code}"; printf three; }} > log', tmp_path).returncode == 0
    assert (tmp_path / "log").read_text() == "one two three"


def test_a_private_file_is_never_readable_by_others_nor_left_half_written(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "kept", private=True) as scratch:
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    write_atomically(tmp_path / "kept", b"new", private=True)
    assert stat.S_IMODE((tmp_path / "kept").stat().st_mode) == 0o600
