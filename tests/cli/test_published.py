# SPDX-License-Identifier: Apache-2.0
"""The manual's command for each published file, on that file as it was published."""

import re
import shlex

import pytest

from coprime.cli.tree import command_tree
from coprime.inputs.arguments import spec_from_args
from coprime.inputs.operations import OperationReader
from tests.support import ROOT, run_cli, vector_path

PAGE = (ROOT / "docs" / "command-line.md").read_text().replace("\\\n", "")
COMMANDS = [shlex.split(line) for line in re.findall(r"^\$ coprime (run .*--input .*)", PAGE, re.MULTILINE)]

# The records in each file, and how many of them at least are compared and run.
COUNTS = {
    "mod_inv_tests.txt": (28, 28, 28),
    "mod_exp_tests.txt": (140, 70, 70),
    "RSADPComponent800_56B.txt": (60, 20, 20),
    "RSA_SigVer15_186-3.rsp": (270, 0, 90),
    "ECDSA_SigVer.rsp": (1125, 75, 75),
    "SHA256ShortMsg.rsp": (65, 65, 65),
    "SHA512ShortMsg.rsp": (129, 129, 129),
    "ECDSA_PKV.rsp": (180, 12, 12),
    "KAS_ECC_CDH_PrimitiveTest.txt": (375, 25, 25),
}


def file_of(words):
    return words[words.index("--input") + 1]


@pytest.fixture(params=COMMANDS, ids=lambda words: f"{words[1]} {file_of(words)}")
def words(request, monkeypatch):
    monkeypatch.chdir(vector_path(f"published/{file_of(request.param)}").parent)
    return request.param


def test_the_manual_has_a_command_for_each_file():
    assert set(map(file_of, COMMANDS)) == set(COUNTS)


def test_each_record_is_read_as_its_authors_meant(words):
    """Plain arithmetic on what was read gives the file's own answers."""
    args = command_tree().parse("coprime", words)
    spec = spec_from_args(args, args.core)
    reader = OperationReader(spec, args.command, args.hex, args.field)
    operations = list(reader.from_file(args.input, args.skip_refused, args.section))
    read, compared, run = COUNTS[args.input]
    assert reader.account.read == read and reader.account.compared >= compared and len(operations) >= run
    for each in operations:
        assert not spec.command().unmet_expectations(
            each.operands, each.expected, spec.command_for(each.operands).reference(each.operands).values
        )
    if not compared:  # A signature that was made with the record's key leaves PKCS #1's padding.
        padded = [
            f"{spec.command_for(each.operands).reference(each.operands).values['r']:x}".startswith("1ffff")
            for each in operations
        ]
        assert sum(padded) >= len(operations) // 6 and len({each.operands["n"] for each in operations}) == 15


@pytest.mark.slow
def test_the_command_passes(words):
    done = run_cli(*words, "--json")
    assert done.status == 0 and len(done.lines) >= COUNTS[file_of(words)][2]
