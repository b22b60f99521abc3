# SPDX-License-Identifier: Apache-2.0
"""The hash core at its ports, against hashlib. The frames here are packed by hand, from the manual."""

import hashlib
from itertools import cycle, pairwise
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from coprime import CheckError, Hash, Simulator, Status
from coprime.bundle import hardware_of
from coprime.checks.wiping import Twins
from coprime.sim.ports import Ports
from tests.support import planted

ALL = Hash.from_preset("all")
NAMES = ["sha224", "sha256", "sha384", "sha512", "sha3-224", "sha3-256", "sha3-384", "sha3-512"]
NAMES += ["shake128", "shake256"]
ENGINES = ["sha256", "sha512", "shake128"]
SAVE, EXTEND, RESUME, RESUME_SHAKE = range(11, 15)
TRAFFIC = [(0, 0, False), (30, 30, False), (85, 0, True), (0, 85, False)]


def oracle(name, message=b""):
    return hashlib.new(name.replace("-", "_").replace("shake", "shake_"), message)


def digest(name, message, length=32):
    return oracle(name, message).digest(*[length] * name.startswith("shake"))


def words(data):
    return [int.from_bytes(data[i : i + 4], "little") for i in range(0, len(data), 4)]


def frame(name, message, length=32, code=None, state=b""):
    function, whole = NAMES.index(name) + 1, len(message) // 4 * 4
    header = (function if code is None else code | function << 8) | length << 12
    closing = message[whole:].ljust(3, b"\xa5") + bytes([len(message) % 4])
    return [header, *words(state + message[:whole] + closing)]


def answers(ports, frames):
    for each in frames:
        ports.queue(each)
    return [answer.frame for answer in ports.drain()]


def assert_digests(ports, jobs):
    """Each job is the name, the message and SHAKE's length."""
    for job, answer in zip(jobs, answers(ports, [frame(*job) for job in jobs]), strict=True):
        assert (answer.status, answer.beats) == (Status.OK, words(digest(*job))), (
            job[0],
            len(job[1]),
            job[2:],
        )


def saved(ports, name, message):
    [answer] = answers(ports, [frame(name, message, code=SAVE)])
    return b"".join(beat.to_bytes(4, "little") for beat in answer.beats)


def resumed(name, state, message):
    return frame(name, message, code=RESUME_SHAKE if name.startswith("shake") else RESUME, state=state)


@pytest.fixture
def ports():
    with Ports(ALL, simulator="verilator", seed=3) as ports:
        yield ports


def every_length(ports, name, traffics):
    rng = Random(name)
    for count, traffic in zip(range(3 * oracle(name).block_size + 1), traffics, strict=False):
        ports.set_traffic(*traffic)
        assert_digests(ports, [(name, rng.randbytes(count))])


@pytest.mark.parametrize("name", NAMES)
def test_every_length_up_to_three_blocks_with_pauses(ports, name):
    rng = Random(0)
    every_length(ports, name, iter(lambda: rng.choice(TRAFFIC), None))


@pytest.mark.slow
@pytest.mark.parametrize(
    "families", ["sha256", "sha512", "sha3", "sha256,sha512", "sha256,sha3", "sha512,sha3"]
)
def test_every_length_under_each_traffic_in_every_other_build(families):
    spec = Hash(families=families)
    with Ports(spec, simulator="verilator") as ports:
        for name in (command.name for command in spec.commands if command.name in NAMES):
            for traffic in TRAFFIC:
                every_length(ports, name, cycle([traffic]))


@pytest.mark.parametrize("name", ["shake128", "shake256"])
def test_every_length_of_a_shake_digest_up_to_three_blocks(ports, name):
    ports.set_traffic(0, 30)
    assert_digests(ports, [(name, b"seed", length) for length in range(1, 3 * oracle(name).block_size + 1)])


@pytest.mark.slow
def test_the_longest_shake_digest_and_a_message_of_a_million_bytes(ports):
    assert_digests(ports, [("shake256", b"", 2**20 - 1), *((name, b"a" * 10**6) for name in NAMES)])


@pytest.mark.parametrize("name", ENGINES)
def test_one_long_pause_in_any_cycle_changes_nothing(ports, name):
    """It is long enough for the engine to finish a block and fall idle."""
    block = oracle(name).block_size
    message = Random(1).randbytes(3 * block - 5)
    beats = resumed(name, saved(ports, name, message[:block]), message[block:])
    ports.queue(beats)
    [unpaused] = ports.drain()
    for moment in range(unpaused.total_cycles):
        ports.queue(beats)
        ports.run(moment)
        ports.set_traffic(100, 100)
        ports.run(100)
        ports.set_traffic(0, 0)
        assert [answer.frame.beats for answer in ports.drain()] == [words(digest(name, message))], moment


def test_an_answer_holds_nothing_of_the_digest_before_it(ports):
    """The shortest answer of all comes while the engine before it is still being wiped."""
    for name in NAMES:
        _, empty = answers(ports, [frame(name, b"secret"), frame("shake128", b"", code=SAVE)])
        assert empty.beats == [0] * 50


@pytest.fixture(scope="module")
def core():
    with Simulator(ALL, simulator="verilator") as core:
        yield core


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(NAMES), st.integers(0, 400)), min_size=1, max_size=3), st.data())
def test_messages_in_parts_can_be_interleaved(core, jobs, data):
    rng = Random(len(jobs))
    messages, states = [b""] * len(jobs), [None] * len(jobs)
    for _ in range(data.draw(st.integers(1, 3))):
        for i, (name, _) in enumerate(jobs):
            part = rng.randbytes(oracle(name).block_size * data.draw(st.integers(0, 2)))
            command = "save" if states[i] is None else "extend"
            states[i] = core.run(command=command, function=name, state=states[i], message=part)["saved"]
            messages[i] += part
    for (name, count), message, state in zip(jobs, messages, states, strict=True):
        rest, command = rng.randbytes(count), "resume-shake" if name.startswith("shake") else "resume"
        result = core.run(command=command, function=name, state=state, message=rest, length=count + 1)
        assert result["digest"] == digest(name, message + rest, count + 1)


@pytest.mark.parametrize("name", NAMES[:4])
def test_a_saved_state_of_sha2_is_the_chaining_value_and_the_count(ports, name):
    """Saved after the padding, it starts with the digest."""
    block = oracle(name).block_size
    padded = b"abc\x80".ljust(block - 1, b"\0") + bytes([24])
    state = saved(ports, name, padded)
    assert state.startswith(digest(name, b"abc"))
    assert state[block // 2 :] == (8 * block).to_bytes(8, "big")


def test_a_saved_state_of_keccak_is_the_sponge(ports):
    state = saved(ports, "shake128", b"abc\x1f".ljust(167, b"\0") + b"\x80")
    assert len(state) == 200 and state[:168] == digest("shake128", b"abc", 168)


@pytest.mark.parametrize("name", ENGINES)
def test_only_whole_blocks_are_saved(ports, name):
    block = oracle(name).block_size
    state = saved(ports, name, b"")
    for code, before in ((SAVE, b""), (EXTEND, state)):
        got = answers(
            ports, [frame(name, bytes(count), code=code, state=before) for count in range(block + 9)]
        )
        assert [count for count, each in enumerate(got) if each.status != Status.BAD_OPERAND] == [0, block]
        assert {4 * len(each.beats) for each in got} == {len(state)}


@pytest.mark.parametrize("name", ["sha256", "sha512"])
def test_each_bit_of_a_saved_count_is_kept_or_refused(ports, name):
    bits = 8 * oracle(name).block_size
    counts = [*(1 << i for i in range(64)), *((1 << i) - bits for i in range(11, 65))]
    chained = saved(ports, name, b"")[:-8]
    frames = [frame(name, bytes(bits // 8), code=EXTEND, state=chained + each.to_bytes(8)) for each in counts]
    for count, answer in zip(counts, answers(ports, frames), strict=True):
        if count % bits or count + bits == 2**64:
            assert answer.status == Status.BAD_OPERAND
        else:
            assert answer.beats[-2:] == words((count + bits).to_bytes(8))


@pytest.mark.parametrize("name", ENGINES)
def test_a_frame_that_ends_anywhere_in_its_state_is_bad_and_the_next_works(ports, name):
    good = resumed(name, saved(ports, name, b""), b"ab")
    for count in range(1, len(good)):
        bad, after = answers(ports, [[*good[: count - 1], good[0] if count == 1 else 0], good])
        assert (bad.status, bad.beats) == (Status.BAD_FRAME, [0] * len(after.beats))
        assert after.beats == words(digest(name, b"ab"))


@pytest.mark.parametrize("preset", ["sha256", "all"])
def test_every_first_beat_is_taken_or_refused_as_the_manual_says(preset):
    built = range(1, 11) if preset == "all" else (1, 2)
    headers = [(code, 2, length) for code in range(256) for length in (0, 5)]
    headers += [(code, function, length) for code in range(16) for function in range(16) for length in (0, 5)]
    with Ports(Hash.from_preset(preset), simulator="verilator") as ports:
        got = answers(ports, [[code | function << 8 | length << 12] for code, function, length in headers])
    for (code, function, length), answer in zip(headers, got, strict=True):
        function = function if SAVE <= code <= RESUME_SHAKE else code
        is_shake = function in (9, 10)
        is_known = function in built and code != (RESUME if is_shake else RESUME_SHAKE)
        is_known = is_known and (length or not is_shake or code in (SAVE, EXTEND))
        assert answer.status == Status.BAD_FRAME and (len(answer.beats) > 1) == bool(is_known)


@pytest.mark.parametrize("name", NAMES)
def test_a_block_takes_the_cycles_that_the_datasheet_gives(ports, name):
    block, totals = oracle(name).block_size, []
    for blocks in (3, 4, 5):
        ports.run(ALL.settling_cycles)
        ports.queue(frame(name, bytes(blocks * block)))
        totals += [answer.total_cycles for answer in ports.drain()]
    [each] = {later - earlier for earlier, later in pairwise(totals)}
    assert f" | {block} | {each} | " in ALL.datasheet().timing


@pytest.mark.parametrize("name", [*ENGINES, "sha3-512"])
def test_it_keeps_up_with_a_beat_in_every_fifth_cycle(ports, name):
    """Without the queue the source would have to wait for each block's rounds."""
    message = bytes(5 * oracle(name).block_size)
    ports.run(ALL.settling_cycles)
    ports.queue(beats := frame(name, message))
    for _ in beats:
        ports.set_traffic(0)
        ports.run(1)
        ports.set_traffic(100)
        ports.run(4)
    ports.set_traffic(0)
    end = ports.cycle
    assert not list(ports.send()) and ports.cycle == end
    assert [answer.frame.beats for answer in ports.drain()] == [words(digest(name, message))]


def reset_twins(name, step, hardware=None):
    rng, block = Random(2), oracle(name).block_size
    with Ports(ALL, simulator="verilator", hardware=hardware) as one, one.twin() as other:
        twins = Twins(ALL, one, other)
        twins.settle()
        for moment in range(3, 250, step):
            for ports in (one, other):
                ports.queue(frame(name, rng.randbytes(block + 9)))
            twins.each(lambda ports, moment=moment: (ports.run(moment), ports.reset()))
            twins.settle()
            twins.expect_no_trace(f"after a reset in cycle {moment}")


@pytest.mark.parametrize("step", [19, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ENGINES)
def test_a_reset_in_any_cycle_leaves_no_trace(name, step):
    reset_twins(name, step)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "good", "bad", "left_in"),
    [
        ("cp_hash_queue", "restart || (wiping_q && !full);", "1'b0;", "u_queue"),
        ("cp_sha2_compress", "step_q  <= STEP_WIPE;", "step_q  <= STEP_LOAD;", "u_high"),
    ],
)
def test_a_memory_that_is_not_wiped_is_found(module, good, bad, left_in):
    with pytest.raises(CheckError, match=f"a secret is left in .*{left_in}"):
        reset_twins("sha256", 19, planted(hardware_of(ALL), module, good, bad))
