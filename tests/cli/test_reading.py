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
        tuple(
            parse_quantity(Quantity(name, "", kind), record.get(name, is_list=kind != "integer"), bare_hex)
            for name in "ab"
        )
        for record in read_records(path, ["a", "b"])
    ]


@pytest.mark.parametrize("text", [CSV, JSON, RSP], ids=["csv", "json", "rsp"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
)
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
        RSP.replace("beef", "beef\\\n"),
        RSP.replace("count = 1", "a^b = 5  # A note.\nThe tester's name = Jo\nM[0, 1] = {1, 2}\nρ = 00"),
        RSP.replace("\n\n", "\n"),
        RSP.replace("\nb = 0x11", "\n\nb = 0x11"),
        CSV.replace("\n7", "\n# A note that a spreadsheet has padded,\n#a,b\n7"),
        f"a,b,id\n{A},{B},1\nid,b,a\n2,17,7\n",
        f"#,a,b\n#1,{A},{B}\n# 2,7,17\n",
        f"id;a;b\n#¡DIV/0!;{A};{B}\n#ЗНАЧ!;7;17\n",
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


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("48'hc0ff_ee00_0001", 0xC0FFEE000001),
        ("'hFF", 255),
        ("12'd2047", 2047),
        ("6'b10_0001", 33),
        ("9'o777", 511),
        ("8'shfe", -2),
        ("-8'd3", -3),
        ("0b1100", 12),
        ("0B1_0000", 16),
        ("0o17", 15),
        ('x"1F"', 31),
        ("16#ff#", 255),
        ("0xffULL", 255),
        ("65537n", 65537),
        ('"0x11"', 17),
        ("0x 12 34", 0x1234),
    ],
)
def test_literals_of_other_languages(tmp_path, text, value):
    assert read(tmp_path, f"a = {text}\nb = 1\n") == [(value, 1)]


def test_under_hex_a_leading_0b_is_two_digits(tmp_path):
    assert read(tmp_path, "a,b\n0b11,'d12\n", bare_hex=True) == [(0xB11, 0xD12)]


@pytest.mark.parametrize("columns", [64, 76])
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_long_number_may_be_wrapped(tmp_path, columns, indent):
    line = f"a = {3**400:#x}"
    wrapped = f"\n{indent}".join(line[i : i + columns] for i in range(0, len(line), columns))
    assert read(tmp_path, f"{wrapped}\nb = 1\n") == [(3**400, 1)]


@pytest.mark.parametrize(
    "text", ["5 6\n  7 8", "5 6\n7 8", "5, 6,\n 7, 8", "5, 6\n 7, 8", "[5,\n6,\n7,\n8\n]", "\n5\n6\n7\n8"]
)
def test_a_line_end_parts_coefficients(tmp_path, text):
    assert read(tmp_path, f"a = {text}\nb = 1 0\n", kind="polynomial") == [([5, 6, 7, 8], [1, 0])]


@pytest.mark.parametrize(
    "text",
    ["[[1, 2], [3, -4]]", "array([[ 1,  2],\n       [ 3, -4]])", "[[ 1  2]\n [ 3 -4]]", "(1,2),(3,-4)"],
)
def test_vectors(tmp_path, text):
    vector = [[1, 2], [3, -4]]
    assert read(tmp_path, f"a = {text}\nb = [[5]]\n", kind="vector") == [(vector, [[5]])]
    assert read(tmp_path, f'a,b\n"{text}",[[5]]\n', kind="vector") == [(vector, [[5]])]


def test_a_matrix_may_mix_json_and_text(tmp_path):
    text = json.dumps({"a": [["1 2", [3, "0x4"]]], "b": "[[[1]], [[2]]]"})
    assert read(tmp_path, text, kind="matrix") == [([[[1, 2], [3, 4]]], [[[1]], [[2]]])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1, 2 3, 4", "is a comma missing"),
        ("1,,2", "empty entry"),
        ("[1, 2, ..., 9]", "shortened"),
        ("[1, 2)", "do not match"),
        ("[[1, 2]]", "not a list of coefficients"),
        ("1,5; 2,5", "commas and semicolons"),
    ],
)
def test_doubtful_lists_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, f"a = {text}\nb = 1\n", kind="polynomial")


@pytest.mark.parametrize(
    "cell",
    [
        '"1,-2,3"',
        '"[1, -2, 3]"',
        "1 -2 3",
        "1;-2;0x3",
        '"(1, -2, 3,)"',
        '"{1, -2, 3};"',
        "\"'{4'd1, -4'd2, 4'd3}\"",
        '"np.array([ 1, -2,  3], dtype=int16)"',
        '"[np.int64(1), np.int64(-2), np.int64(3)]"',
        "[ 1 -2  3]",
        "\"['1', '-2', '0x3']\"",
    ],
)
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
        ("a = 91\nb = 35\n7\na = 1\nb = 2\n", "line 3 may be more of b"),
        ("a = 91\nb = 35\n    7\n", "line 3 may be more of b"),
        (f"a = {7**80}\n{5**80}\nb = 35\n", "line 2 may be more of a"),
        (f"a = {'1' * 60}\n{'2' * 64}\n345\n7\nb = 35\n", "line 4 may be more of a"),
        (f"a = {7**80}\n7\nb = 35\n", "line 2 may be more of a"),
        ("a = 91\nb = 35\n\n7\na = 1\nb = 2\n", "line 4: expected name = value"),
        ("7\na = 1\nb = 2\n", "line 1: expected name = value"),
        ("a = 91 35\nb = 2\n", "one number or several"),
        ('a,b\n"91\n3",2\n', "one number or several"),
        ("a = #N/A\nb = 2\n", "spreadsheet's error"),
        ("a,b\n1,2\n#DIV/0!,3\n", "spreadsheet's error"),
        ("a,b\n1,2\n#WERT!,#BEZUG!\n", "spreadsheet's error"),
        ("a,b\n1,2\n#Н/Д,\n", "spreadsheet's error"),
        ("a,b\n1,2\n#5,3\n", "starts with #"),
        ("a,b,c\n1,2,3\n#NOMBRE?,3\n", "line 3: the row has 2 cells"),
        ('a,b,note\n1,2,"5 inch\n3,4,x\n', "line 2: a closing quote is missing"),
        ("".join(f"[s{i} = 1]\n" for i in range(300)) + "a = 1\nb = 2\n", "limit of 256 values"),
        ("5,6\na,b\n1,2\n", "line 1: a row of numbers stands above the header"),
        ("a = 4'd16\nb = 1\n", "more than its size"),
        ("a = 4'b10xz\nb = 1\n", "not a decimal"),
        (b"PK\x03\x04\x14\x00", "save a workbook as CSV"),
        (bytes(300), "not a text file"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
