# SPDX-License-Identifier: Apache-2.0
"""`coprime demo timelock`."""

import gmpy2
import pytest

from coprime.demos.timelock.puzzle import unlock
from tests.support import run_cli, vectors

P, Q = 4294967291, 4294967279


def timelock(*arguments):
    return run_cli("demo", "timelock", *arguments)


@pytest.mark.parametrize(("base", "squarings"), [(2, 500), (3, 1), (2**64 - 1, 0), (2**200, 3), (0, 2)])
@pytest.mark.flags("demo timelock --base", "demo timelock --squarings", "demo timelock --json")
def test_the_result_is_the_one_that_the_factors_give(base, squarings):
    done = timelock("--modulus", P * Q, "--base", base, "--squarings", squarings, "--json")
    assert done.status == 0
    assert int(done.lines[0]["r"], 16) == gmpy2.powmod(base, pow(2, squarings, (P - 1) * (Q - 1)), P * Q)


@pytest.mark.flags("demo timelock --ciphertext")
def test_a_ciphertext_is_unlocked():
    locked = int.from_bytes(b"on time", "big") ^ pow(2, 2**40, P * Q)
    done = timelock("--modulus", P * Q, "--squarings", 40, "--ciphertext", locked)
    assert done.status == 0 and "message = 'on time'" in done.out


def test_the_published_answers_unlock_the_published_messages():
    solved = [puzzle for puzzle in vectors("timelock.json") if puzzle["status"] == "puzzle-solved"]
    assert solved
    for puzzle in solved:
        assert unlock(int(puzzle["r"], 16), int(puzzle["z"], 16)).decode() == puzzle["message"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--squarings", "5"], "--modulus is needed"),
        (["--preset", "p256", "--squarings=-1"], "--squarings is negative"),
        (["--preset", "p256", "--squarings", "2^56"], "limit"),
        (["--preset", "p256", "--squarings", "5", "--base", "two"], "--base"),
        (["--modulus", "15", "--squarings", "5"], "8 bits"),
    ],
    ids=str,
)
def test_bad_input_gets_one_line(arguments, cause):
    done = timelock(*arguments)
    assert done.status == 2 and done.err.count("\n") == 1 and cause in done.err


@pytest.mark.slow
def test_a_checkpoint_of_the_vdf_alliance_puzzle():
    [puzzle] = [p for p in vectors("timelock.json") if (p["name"], p["t"]) == ("VDF-Alliance-1024", 1000)]
    done = timelock("--preset", "vdf1024", "--base", puzzle["x"], "--squarings", puzzle["t"], "--json")
    assert int(done.lines[0]["r"], 16) == int(puzzle["r"], 16)
