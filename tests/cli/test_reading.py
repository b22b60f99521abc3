# SPDX-License-Identifier: Apache-2.0
"""Operand files as people save them give the clean records, or a line that names the cause."""

import json

import pytest

from coprime import InputError
from coprime.inputs.records import read_records
from coprime.inputs.values import parse_quantity
from coprime.model.frames import Quantity

A, B = 0xDEADBEEFCAFEF00D1234, 1_000_003
PAIRS = [(A, B), (7, 0x11)]
CSV = f"a,b\n{A:#x},{B}\n7,0x11\n"
JSON = json.dumps([{"a": hex(a), "b": b} for a, b in PAIRS], indent=2)
RSP = f"# Title\n\n[mod = 8]\n\ncount = 0\na = {A:#x}\nb = {B}\n\ncount = 1\na = 7\nb = 0x11\n"


def read(tmp_path, content, bare_hex=False, kind="integer"):
    path = tmp_path / "données 1.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [
        tuple(parse_quantity(Quantity(name, "", kind), record.get(name), bare_hex) for name in "ab")
        for record in read_records(path, ["a", "b"])
    ]


@pytest.mark.parametrize("text", [CSV, JSON, RSP], ids=["csv", "json", "rsp"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n", " \n"])
def test_encodings_and_line_ends(tmp_path, text, encoding, line_end):
    assert read(tmp_path, text.replace("\n", line_end).encode(encoding)) == PAIRS


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", "  "),
        "sep=;\n" + CSV.replace(",", ";"),
        CSV.replace("a,b", ' A , "B"'),
        "Pairs a and b, n = 2\n\n" + CSV,
        "Résumé,\n,\n".encode("cp1252") + CSV.encode(),
        CSV.replace("\n", ",,\n") + ",,,\n",
        CSV.replace("\n7", "\n# a note\na,b\n7").rstrip(),
        CSV.replace("0x", "0X"),
        CSV.replace("1000003", "1_000_003").replace("beef", "beef "),
        CSV.replace("1000003", "1\u202f000\u202f003").replace("\n7,", "\n7.0,"),
        CSV.replace(f"{A:#x}", "de:ad:be:ef:ca:fe:f0:0d:12:34"),
        CSV.replace(f"{A:#x}", '"00:de:ad:be:ef:\n    ca:fe:f0:0d:12:34"'),
        CSV.replace("1000003", "'1000003").replace("\n7,", '\n"=""7""",'),
        f"note,b,a\nfirst,{B},{A}\n,17,7\n",
        f"| a | b |\n|---|---|\n| {A} | {B} |\n| 7 | 17 |\n",
        "".join(json.dumps({"A": a, " b ": str(b), "extra": [1.5]}) + "\n" for a, b in PAIRS),
        JSON.replace("beef", "beef\n   "),
        f"// Pairs\n```json\n{JSON}\n```",
        f"```\n{CSV}```\n".replace("1000003", "1.000003E+06"),
        RSP.replace("beef", "beef\n  ").replace(" = ", "="),
    ],
)
def test_other_spellings(tmp_path, content):
    assert read(tmp_path, content) == PAIRS


def test_a_decimal_number_may_pass_pythons_digit_limit(tmp_path):
    digits = "1" + "0" * 4900
    assert read(tmp_path, f'{{"a": {digits}, "b": "{digits}"}}') == [(10**4900, 10**4900)]


def test_records_may_straddle_the_readers_window(tmp_path):
    pairs = [(3**i, i) for i in range(1500)]
    assert read(tmp_path, json.dumps([{"a": a, "b": hex(b)} for a, b in pairs])) == pairs


def test_hex_applies_to_text_but_not_to_json_numbers(tmp_path):
    assert read(tmp_path, '{"a": "10", "b": 10}', bare_hex=True) == [(16, 10)]


@pytest.mark.parametrize("cell", ['"1,-2,3"', '"[1, -2, 3]"', "1 -2 3", "1;-2;0x3"])
def test_polynomials_in_cells(tmp_path, cell):
    assert read(tmp_path, f"a,b\n{cell},{cell}\n", kind="polynomial") == [([1, -2, 3], [1, -2, 3])]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\n1.23457E+76,1\n", "rounded by a spreadsheet"),
        ("a;b\n1,23457E+76;1\n", "rounded by a spreadsheet"),
        ('{"a": 1.23457e+76, "b": 1}', "rounded by a spreadsheet"),
        ("a,b\n10,11\n1f,2\n", "looks like hex.*--hex"),
        ("a,b\n1.000,2\n", "thousands separators"),
        ("a,b\n1,234,5\n", "line 2: the row has 3 cells"),
        ("a,b\n1,23\n45\n", "line 3: .*wrapped"),
        ("A,b,A\n1,2,3\n", "more than once"),
        ('{"a": 1, "b": 2, "a": 3}', "more than once"),
        ("1,2\n3,4\n", "no header row that names a, b"),
        ("a,b\n", "no records"),
        ("", "no records"),
        ('[{"a": 1, "b": 2},\n{"a": 1 "b": 2}]', "line 2: not valid JSON"),
        ('[{"a": 1, "b": 2}', "the ] that ends the list"),
        ("[[1, 2]]", "must be an object"),
        ('{"a": true, "b": 2}', "not an integer"),
        ("a = 1\nb = 2\nwhat?\n", "line 3: expected name = value"),
        (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
        (bytes(300), "not a text file"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
