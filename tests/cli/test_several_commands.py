# SPDX-License-Identifier: Apache-2.0
"""`run` and `list` on the cores that have several commands. The answers are worked out here."""

import hashlib
import json

import pytest

from coprime import Ecc, NttEngine, Rsa
from coprime.inputs.operations import OperationReader
from tests.commands import as_flags
from tests.support import run_cli

NTT = ("ntt", *as_flags(NttEngine.examples[0]))  # n = 8 and q = 41, on which x^2 - root does not split.
ONE, TWO = [1, 0] * 4, [2, 0] * 4  # The constants 1 and 2 in NTT form.
U, V = [1, 2, 3, 4, 5, 6, 7, 8], [0, -1, 0, 0, 0, 0, 0, 20]
U_PLUS_2V = [(u + 2 * v) % 41 for u, v in zip(U, V, strict=True)]


@pytest.mark.parametrize(
    ("core", "commands"),
    [
        ("rsa", ["public", "private", "exp", "square"]),
        (
            "ecc",
            [
                "base",
                "mul",
                "sign",
                "verify",
                "check",
                "verify-wide",
                "x25519",
                "ed25519-base",
                "ed25519-response",
                "ed25519-verify",
            ],
        ),
        ("ntt", ["forward", "inverse", "matvec"]),
        ("xgcd", []),
    ],
)
def test_list_names_each_command(core, commands):
    [described] = run_cli("list", core, "--json").lines
    assert [each["name"] for each in described["commands"]] == commands
    shown = run_cli("list", core).out
    for each in described["commands"]:
        assert any(line.split()[:2] == [each["name"], each["operands"][0]] for line in shown.splitlines())


@pytest.mark.flags("run --command")
def test_the_flag_chooses_the_command():
    constant = "1,0,0,0,0,0,0,0"
    assert run_cli("run", *NTT, constant, "--json").lines[0]["r"] == ONE
    [line] = run_cli("run", *NTT, "--command", "Inverse", str(TWO), "--json").lines
    assert line["r"] == [2, 0, 0, 0, 0, 0, 0, 0]
    assert "one of forward, inverse, matvec" in run_cli("run", *NTT, "--command", "backward", constant).err


def test_matrices_vectors_and_words_on_the_command_line():
    matvec = ("run", *NTT, "--command", "matvec", "--json")
    assert run_cli(*matvec, [[ONE, TWO]], [U, V]).lines[0]["r"] == [U_PLUS_2V]
    assert run_cli(*matvec, [[TWO]], [ONE], "ntt").lines[0]["r"] == [[2, 0, 0, 0, 0, 0, 0, 0]]
    assert run_cli(*matvec, [[TWO]], [ONE], "NTT", "ntt").lines[0]["r"] == [TWO]
    assert "matrix vector [vector_form] [result_form]" in run_cli(*matvec, [[TWO]]).err
    assert "vector: it is not a list of polynomials" in run_cli(*matvec, [[TWO]], U).err


@pytest.mark.parametrize("form", ["json", "csv", "rsp"])
def test_one_file_mixes_commands(tmp_path, form):
    records = [
        {"command": "matvec", "matrix": [[ONE, TWO], [ONE, ONE]], "vector": [U, V], "result_form": "plain"},
        {"a": [-1, 0, 0, 0, 0, 0, 0, 0], "r": [-1, 0] * 4},
        {"command": "matvec", "matrix": [[ONE]], "vector": [V], "r": [V]},
    ]
    columns = ["command", "a", "matrix", "vector", "result_form", "r"]
    texts = {
        "json": json.dumps(records),
        "csv": "\n".join(
            ";".join(str(row.get(name, "")) for name in columns)
            for row in [dict(zip(columns, columns, strict=True)), *records]
        ),
        "rsp": "\n\n".join("\n".join(f"{name} = {value}" for name, value in row.items()) for row in records),
    }
    (tmp_path / "in").write_text(texts[form])
    done = run_cli("run", *NTT, "--input", tmp_path / "in", "--json")
    assert (done.status, done.lines[0]["r"][0], done.lines[1]["r"]) == (0, U_PLUS_2V, [40, 0] * 4)
    assert done.err.endswith(
        "3 records read, 2 compared with expected values, 0 skipped; fields not used: none\n"
    )


def test_the_core_itself_refuses_what_fits_its_frame(tmp_path):
    (tmp_path / "in").write_text("n,e,x\n3233,17,65\n3234,17,65\n")
    words = ("run", "rsa", *as_flags(Rsa.examples[0]), "--input", tmp_path / "in", "--json")
    done = run_cli(*words)
    assert (done.status, done.lines[0]["r"], done.lines[1]["status"]) == (
        1,
        hex(pow(65, 17, 3233)),
        "bad-operand",
    )
    done = run_cli(*words, "--skip-refused")
    assert (done.status, len(done.lines)) == (0, 1) and "1 skipped" in done.err


@pytest.mark.parametrize(
    ("hashed", "name"), [("hash", "sha512"), ("SHA-1", "sha1"), ("sha3-256", "sha3_256")]
)
def test_z_may_be_the_hash_of_a_message_and_valid_a_letter(tmp_path, hashed, name):
    (tmp_path / "in").write_text(
        "[P-256,SHA-512]\nM = 616263\nx = 1\ny = 2\nr = 3\ns = 4\nvalid = F (1 - Changed)\n"
    )
    reader = OperationReader(Ecc(curve="p256"), "verify", True, [f"z={hashed}(M)"])
    [operation] = reader.from_file(tmp_path / "in", False, None)
    assert operation.operands["z"] == int.from_bytes(hashlib.new(name, b"abc").digest()[:32], "big")
    assert operation.expected == {"valid": 0}


@pytest.mark.parametrize("form", ['{{"a": {}}}', "a = {}", 'a\n"{}"'])
def test_a_record_may_be_as_long_as_the_cores_largest_polynomial(tmp_path, form):
    spec = NttEngine.from_preset("goldilocks", n=65536, max_rows=1, max_columns=1)
    (tmp_path / "in").write_text(form.format([spec.q - 1] * spec.n))
    [operation] = OperationReader(spec, None, False).from_file(tmp_path / "in", False, None)
    assert operation.operands["a"] == [spec.q - 1] * spec.n
