# SPDX-License-Identifier: Apache-2.0
"""Byte strings on the command line and in files, on the tests' core that sums their bytes."""

import io
import json
import os
import sys
import threading
import tracemalloc

import pytest

from coprime import InputError
from coprime.inputs import named_files
from coprime.inputs.operations import OperationReader
from coprime.model.strings import pieces
from tests import support
from tests.support import run_cli

SHARED = {"length": 2, "salt": "000000", "key": "0000000000"}
WORDS = ("run", "tally", *SHARED.values())
ABOVE = "".join(f"{name} = {value}\n" for name, value in SHARED.items())


@pytest.fixture(autouse=True)
def tally(monkeypatch):
    return support.tally(monkeypatch)


@pytest.fixture
def read(tally, tmp_path):
    def operations(text, *fields):
        (tmp_path / "in").write_text(text)
        return list(OperationReader(tally, None, False, fields).from_file(tmp_path / "in", False, None))

    return operations


def total(*words):
    done = run_cli(*WORDS, *words, "--json")
    assert done.status == 0, done.err
    return int.from_bytes(bytes.fromhex(done.lines[0]["total"]), "little")


def test_operands_and_results_are_hex_with_no_prefix():
    assert run_cli(*WORDS, "FE00", "--json").lines[0]["run"] == "feff"
    assert "  total = 0a00\n  run = 0a0b\n" in run_cli(*WORDS, "0a").out
    assert (total(""), total("10"), total("10", "--hex"), total("01", "0203")) == (0, 16, 16, 6)


def test_a_file_is_read_as_it_is(tmp_path, monkeypatch):
    data, path = b"\xef\xbb\xbf12\r\n\0", tmp_path / "a message"
    path.write_bytes(data)
    assert (total(f"@{path}"), total(f"@{path}", ""), total(f"@{os.devnull}")) == (sum(data), sum(data), 0)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert total("@-") == sum(data)
    os.mkfifo(tmp_path / "pipe")
    writer = threading.Thread(target=(tmp_path / "pipe").write_bytes, args=(data,), daemon=True)
    writer.start()
    assert total(f"@{tmp_path / 'pipe'}") == sum(data)
    done = run_cli(*WORDS, f"@{path}", "--waves", path)
    assert done.status == 2 and path.read_bytes() == data


def test_a_file_is_not_held_in_memory(tally, tmp_path, monkeypatch):
    with (tmp_path / "long").open("wb") as file:
        file.truncate(1 << 24)
    for word in (f"@{tmp_path / 'long'}", "@-"):
        with (tmp_path / "long").open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            tracemalloc.start()
            with OperationReader(tally, None, False).from_words(["2", "000000", "00" * 5, word]) as operation:
                assert sum(map(len, pieces(operation.operands["message"]))) == 1 << 24
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert peak < 1 << 23


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["abc"], "two hex digits a byte"),
        (["a b c d"], "two hex digits a byte"),
        (["-12"], "two hex digits a byte"),
        (["00" * 10, ""], "context has 10 bytes"),
        (["@absent.bin"], "cannot read absent.bin"),
        (["@."], "directory"),
        (["@"], "file's name"),
        (["@-", "@-"], "only one file"),
        (["@/dev/zero"], "past the limit"),
    ],
)
def test_bad_strings_are_refused(monkeypatch, words, cause):
    monkeypatch.setattr(named_files, "MOST_PIPED_BYTES", 1 << 21)
    done = run_cli(*WORDS, *words)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1) and cause in done.err


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([SHARED | {"Message": each, "context": None} for each in ("0012", "", "AB cd")]),
        f"{ABOVE}id,message\n1,0012\n2,\n3,ab:cd\n",
        f'{ABOVE}message\n"=""0012"""\n""\n\n0xABCD\n',
        f"{ABOVE}\nmessage = 0012\n\nmessage =\n\nmessage = AB-CD\n",
        f'{ABOVE}\nCOUNT = 0\nmessage = 0012\n\nCOUNT = 1\nmessage = ""\n\nCOUNT = 2\nmessage = abcd\n',
        f"{ABOVE}\nLen = 16\nmessage = 0012\n\nLen = 0\nmessage = 00\n\nLen = 2\nmessage = abcd\n",
    ],
    ids=["json", "csv", "one column", "rsp", "quoted", "nist"],
)
def test_every_format_has_leading_zeros_and_the_empty_string(read, text):
    assert [each.operands["message"] for each in read(text)] == [b"\0\x12", b"", b"\xab\xcd"]


def test_without_a_length_00_is_one_byte(read):
    assert read(f"{ABOVE}Msg = 00\n", "message=Msg")[0].operands["message"] == b"\0"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"message": "80", "Len": 1}, "whole bytes"),
        ({"message": "1234", "Len": 24}, "the message has 16"),
        ({"message": "01", "len": 0}, "the message has 8"),
        ({"message": 12}, "two hex digits"),
        ({"message": 1e22}, "two hex digits"),
        ({"message": "@in"}, "two hex digits"),
        ({"message": None}, "message is missing"),
    ],
)
def test_bad_records_are_refused(read, fields, cause):
    with pytest.raises(InputError, match=cause):
        read(json.dumps(SHARED | fields))


def test_an_expected_string_is_compared_and_tells_its_own_length(tmp_path):
    (tmp_path / "in").write_text("salt,key,message,run,total\n000000,0000000000,09,090A0B,\n")
    done = run_cli("run", "tally", "--input", tmp_path / "in", "--json")
    assert (done.status, done.lines[0]["run"]) == (0, "090a0b") and "1 compared" in done.err
    (tmp_path / "in").write_text("salt,key,message,run,length\n000000,0000000000,09,090a0b,2\n")
    done = run_cli("run", "tally", "--input", tmp_path / "in")
    assert done.status == 1 and "run differs" in done.err
