# SPDX-License-Identifier: Apache-2.0
"""`coprime demo timelock`."""

import re

import gmpy2
import pytest

from coprime import Rsa, simulate
from coprime.demos.timelock.puzzle import Puzzle, Stage, unlock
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


RSA = ("--bits", 256, "--lanes", 3, "--public-only")
CORES = [pytest.param((), "modmul", id="modmul"), pytest.param(RSA, "rsa", id="rsa")]


@pytest.mark.parametrize(("base", "squarings"), [(2, 500), (2**200, 3), (P * Q + 5, 0)])
def test_the_options_of_rsa_choose_it_and_it_squares_in_one_frame(base, squarings):
    [done] = timelock("--modulus", P * Q, "--base", base, "--squarings", squarings, *RSA, "--json").lines
    assert int(done["r"], 16) == gmpy2.powmod(base, pow(2, squarings, (P - 1) * (Q - 1)), P * Q)
    record = {"command": "square", "n": P * Q, "t": squarings, "x": base % (P * Q)}
    [alone] = simulate(Rsa(bits=256, lanes=3, public_only=True), [record])
    assert (done["core"], done["cycles"]) == ("rsa", alone.total_cycles)


@pytest.mark.parametrize(("options", "core"), CORES)
@pytest.mark.flags("demo timelock --checkpoint-every", "demo timelock --resume")
def test_a_run_goes_on_from_each_checkpoint_that_it_prints(options, core):
    puzzle = ("--modulus", P * Q, "--base", 7, *options, "--json")
    whole = timelock(*puzzle, "--squarings", 100, "--checkpoint-every", 40)
    checkpoints = re.findall(r"--resume (\S+)", whole.err)
    assert [each.partition(":")[0] for each in checkpoints] == ["40", "80"]
    [expected] = whole.lines
    for checkpoint in (*checkpoints, expected["checkpoint"]):
        [resumed] = timelock(*puzzle, "--squarings", 100, "--resume", f" {checkpoint.upper()}\n").lines
        assert (resumed["core"], resumed["r"]) == (core, hex(pow(7, 2**100, P * Q)))
        assert resumed["cycles"] < expected["cycles"]


def test_a_checkpoint_of_another_puzzle_or_with_a_slip_is_refused():
    good = Puzzle(P * Q, 2).checkpoint(Stage(2**32, 5))
    for arguments, cause in (
        (("--base", 3, "--resume", good), "another --modulus or --base"),
        (("--resume", good.replace("0x1", "0x2")), "damaged"),
        (("--resume", good[:-3]), "not a checkpoint"),
        (("--resume", good, "--squarings", 4), "more than --squarings"),
    ):
        done = timelock("--modulus", P * Q, "--squarings", 9, *arguments)
        assert done.status == 2 and cause in done.err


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
        (["--preset", "rsa2048", "--squarings", "5"], "--modulus is needed"),
        (["--modulus", "2^64", "--lanes", "2", "--squarings", "5"], "odd --modulus"),
        (["--modulus", "2^2048+1", "--preset", "rsa2048", "--squarings", "5"], "raise --bits"),
        (["--preset", "p256", "--lanes", "2", "--folds", "1", "--squarings", "5"], "option of modmul"),
        (["--preset", "p256", "--squarings", "5", "--checkpoint-every", "0"], "from 1"),
    ],
    ids=str,
)
def test_bad_input_gets_one_line(arguments, cause):
    done = timelock(*arguments)
    assert done.status == 2 and done.err.count("\n") == 1 and cause in done.err


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--lanes", 16)], ids=["modmul", "rsa"])
def test_a_checkpoint_of_the_vdf_alliance_puzzle(options):
    [puzzle] = [p for p in vectors("timelock.json") if (p["name"], p["t"]) == ("VDF-Alliance-1024", 1000)]
    done = timelock(
        "--preset", "vdf1024", "--base", puzzle["x"], "--squarings", puzzle["t"], *options, "--json"
    )
    assert int(done.lines[0]["r"], 16) == int(puzzle["r"], 16)
