# SPDX-License-Identifier: Apache-2.0
"""Input past a limit is refused within 2 s and 500 MB, and long input takes flat memory.

Time is the process's CPU time, which a busy machine does not stretch.
"""

import json
import subprocess
import sys

import pytest

from tests.support import run_cli

# A process inherits its parent's peak memory at a fork, so a small process does the measuring.
METER = """
import json, os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds = usage.ru_utime + usage.ru_stime
print(json.dumps([os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss / 1024]))
"""


def measured(*arguments, **options):
    """The exit status, CPU seconds, peak megabytes and standard error of a command."""
    command = [sys.executable, "-c", METER, sys.executable, "-m", "coprime", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    return *json.loads(done.stdout), done.stderr


def assert_refused_quickly(*arguments, **options):
    status, seconds, megabytes, err = measured(*arguments, **options)
    assert status == 2 and "Traceback" not in err and len(err) < 600
    assert seconds < 2 and megabytes < 500


@pytest.mark.parametrize(
    "arguments",
    [
        "run xgcd --bits 1000000000 1 2",
        "run modmul --modulus 2^99999999999 1 2",
        "run modmul --modulus 99999^131000 1 2",
        "run polymul --n 1000000000 1 2",
        "run polymul --q 2^99999999999 1 2",
        "run rns --bits 1000000000 3 1 2",
        "run gfdiv --poly x^99999999999+1 1 2",
        "run xgcd --input /dev/zero",
        "run xgcd --config /dev/zero 1 2",
        "explore xgcd --sweep bits=8..999999999999 -o out",
        "explore xgcd --sweep bits=8..900 --sweep word=8..512 -o out",
    ],
)
def test_sizes_past_the_limits(tmp_path, arguments):
    assert_refused_quickly(*arguments.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flag", "start", "repeated"),
    [
        ("--input", "", "["),
        ("--input", '{"a": ', "["),
        ("--input", "", '{"a": '),
        ("--input", '{"a": "', "7"),
        ("--input", '{"a": ', "7"),
        ("--input", "a,b\n", "7"),
        ("--input", 'a,b\n"', "7777777\n"),
        ("--input", "a = ", "7777777\n"),
        ("--input", "", "words "),
        ("--input", "", " "),
        ("--config", "bits = ", "["),
    ],
)
def test_endless_input(flag, start, repeated):
    writer = f"import os\nos.write(1, {start.encode()})\nwhile True: os.write(1, {repeated.encode()} * 4096)"
    with subprocess.Popen(
        [sys.executable, "-c", writer], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as source:
        assert_refused_quickly("run", "xgcd", flag, "-", stdin=source.stdout)
        source.kill()


@pytest.mark.parametrize(
    "text", ["bits = " + "[" * 100_000, "a." * 100_000 + "a = 1", "bits = " + "9" * 100_000], ids=len
)
def test_deep_configs(tmp_path, text):
    (tmp_path / "c.toml").write_text(text)
    assert_refused_quickly("run", "xgcd", "--config", tmp_path / "c.toml", 1, 2)


@pytest.mark.parametrize("column", ["c{}", "c"])
def test_a_very_wide_header_takes_linear_time(tmp_path, column):
    (tmp_path / "wide.csv").write_text(",".join(["a", "b", *map(column.format, range(125_000))]) + "\n1,2\n")
    assert_refused_quickly("run", "xgcd", "--input", tmp_path / "wide.csv")


@pytest.mark.slow
def test_ten_times_the_records_take_about_ten_times_the_time_and_no_more_memory(tmp_path):
    assert run_cli("run", "gfdiv", "--preset", "aes", 1, 2).status == 0  # Builds the simulator.
    costs = []
    for count in (6_000, 60_000):
        (tmp_path / "in.json").write_text(
            json.dumps([{"a": i % 256, "b": 1 + i % 255} for i in range(count)])
        )
        status, *cost, _ = measured(
            "run", "gfdiv", "--preset", "aes", "--input", tmp_path / "in.json", "--json"
        )
        assert status == 0
        costs.append(cost)
    (short_time, short_memory), (long_time, long_memory) = costs
    assert long_time < 20 * short_time
    assert long_memory < short_memory + 8
