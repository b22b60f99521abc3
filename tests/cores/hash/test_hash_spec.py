# SPDX-License-Identifier: Apache-2.0
"""The hash core's options, operands and plain-Python states, with no simulator."""

import hashlib
from random import Random

import pytest

from coprime import Hash, InputError, Status
from coprime.cores.hash.commands import LENGTH
from coprime.cores.hash.functions import FUNCTIONS
from tests.packages import enum_values, struct_fields
from tests.support import run_cli


@pytest.mark.parametrize("given", ["sha256,sha3", "SHA3, sha256", "sha3 sha256,sha3,", ["sha3", "sha256"]])
def test_families_are_a_set_however_they_are_written(given):
    assert Hash(families=given).parameters() == {"families": "sha256,sha3"}


@pytest.mark.parametrize("given", ["", ",", [], "md5", "sha256,sha384", 256, [None]])
def test_other_families_are_refused_with_the_choices(given):
    with pytest.raises(InputError, match="--families: give any of sha256, sha512, sha3"):
        Hash(families=given)


@pytest.mark.parametrize(
    ("preset", "default", "others"),
    [
        ("sha256", "sha256", "sha224 save extend resume"),
        ("sha512", "sha512", "sha384 save extend resume"),
        ("sha3", "sha3-256", "sha3-224 sha3-384 sha3-512 shake128 shake256 save extend resume resume-shake"),
    ],
)
def test_each_preset_has_its_family_and_the_usual_default(preset, default, others):
    assert [command.name for command in Hash.from_preset(preset).commands] == [default, *others.split()]


def test_the_package_has_the_same_codes_and_header():
    codes = enum_values("cp_hash_pkg", "function_e", "FUNCTION_") | enum_values(
        "cp_hash_pkg", "command_e", "COMMAND_"
    )
    assert codes == {command.name.upper().replace("-", "_"): command.code for command in Hash().commands}
    assert struct_fields("cp_hash_pkg", "header_t") == [("length", LENGTH.width), ("hash", 4), ("code", 8)]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_the_plain_states_lead_to_hashlibs_digests(function):
    name, block = function.name.replace("-", "_").replace("shake", "shake_"), function.block_bytes
    assert block == hashlib.new(name).block_size
    for count in (0, 1, block * 7 // 8 - 1, block * 7 // 8, block - 1, block, 2 * block + 3):
        message = Random(count).randbytes(2 * block + count)
        length = function.digest_bytes or 2 * count + 1
        state = function.absorbed(function.initial_state, message[: 2 * block])
        expected = hashlib.new(name, message).digest(*[length] * (not function.digest_bytes))
        assert function.finished(state, message[2 * block :], length) == expected


@pytest.mark.parametrize(
    ("operands", "cause"),
    [
        ({"command": "shake128", "length": 0}, "length must be from 1 to 1,048,575"),
        ({"command": "shake128", "length": 2**20}, "length must be from 1 to 1,048,575"),
        ({"command": "shake128"}, "length is missing"),
        ({"command": "save", "function": "sha256", "message": bytes(65)}, "takes whole blocks of 64"),
        ({"command": "save", "function": "md5"}, "function must be sha224 or"),
        ({"command": "resume", "function": "sha512", "state": bytes(40)}, "has 40 bytes, but must have 72"),
        ({"command": "resume", "function": "shake128", "state": bytes(200)}, "function must be sha224 or"),
        ({"message": "abc"}, "message must be bytes"),
    ],
)
def test_bad_operands_are_refused_with_their_cause(operands, cause):
    with pytest.raises(InputError, match=cause):
        Hash().accept({"message": b"", **operands})


def test_the_command_line_hashes_hex_a_file_and_nothing(tmp_path):
    data = Random(0).randbytes(70_001)
    (tmp_path / "image").write_bytes(data)
    for word, message in (("616263", b"abc"), (f"@{tmp_path / 'image'}", data), ("", b"")):
        [line] = run_cli("run", "hash", "--preset", "sha256", "--json", word).lines
        assert (line["status"], line["digest"]) == (Status.OK.label, hashlib.sha256(message).hexdigest())


def test_the_command_line_resumes_what_it_saved():
    run = ("run", "hash", "--json", "--command")
    [first] = run_cli(*run, "save", "shake256", "00" * 136).lines
    [last] = run_cli(*run, "resume-shake", "shake256", 5, first["saved"], "ff").lines
    assert last["digest"] == hashlib.shake_256(bytes(136) + b"\xff").hexdigest(5)
