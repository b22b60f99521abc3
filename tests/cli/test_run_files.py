# SPDX-License-Identifier: Apache-2.0
"""`run --input` accounts for every record and every field. The quotients are FIPS 197's."""

import pytest

from tests.support import run_cli


@pytest.fixture
def run(tmp_path):
    def run_file(text, *flags):
        (tmp_path / "in").write_text(text)
        return run_cli("run", "gfdiv", "--preset", "aes", "--input", tmp_path / "in", "--json", *flags)

    return run_file


def results(done):
    return [line["r"] for line in done.lines]


def test_the_last_line_counts_records_and_names_unused_fields(run):
    done = run("id,a,b,r,note,\n#1,0xc1,0x83,0x11,x,\n#2,0xfe,0x13,,,y\n3,1,0x53,0xca,,\n")
    assert (done.status, results(done)) == (1, ["0x57", "0x57", "0xca"])
    mismatch, last = done.err.splitlines()
    assert "line 2, record 1: the core's r differs" in mismatch
    assert last == (
        "coprime: 3 records read, 2 compared with expected values, 0 skipped; "
        "fields not used: id, note, column 6"
    )


def test_it_says_when_nothing_was_compared(run):
    done = run("[m = 8]\nQuotient = 5\nA = 0xc1\nB = 0x83\nModulus = 0x11d\n\na/b = 7\n")
    assert (done.status, results(done)) == (0, ["0x57"])
    assert "nothing was compared" in done.err and done.err.endswith("not used: m, Quotient, Modulus, a/b\n")


@pytest.mark.flags("run --field")
@pytest.mark.parametrize("text", ["Top,a,a/b\n0xc1,0x83,0x57\n", "top = 0xc1\na = 0x83\n\na/b = 0x57\n"])
def test_fields_are_renamed(run, text):
    assert run(text).status == 2
    done = run(text, "--field", "a=Top", "--field", "b=a", "--field", "r=a/b")
    assert (done.status, results(done)) == (0, ["0x57"])
    assert "1 compared" in done.err and done.err.endswith("not used: none\n")


def test_a_misspelt_field_is_refused(run):
    done = run("a,b,want\n1,2,3\n", "--field", "r=wnat")
    assert (done.status, done.out) == (2, "") and "has a field 'wnat'" in done.err


@pytest.mark.flags("run --skip-refused")
def test_refused_records_are_skipped_and_counted(run):
    text = "a,b,r\n0x100,1,1\n0xc1,0x83,0x57\n#REF!,1,1\n,1,1\n1,1,n/a\n1,0x53,\n"
    assert (run(text).status, run(text).out) == (2, "")
    done = run(text, "--skip-refused")
    assert (done.status, [(line["record"], line["r"]) for line in done.lines]) == (
        0,
        [(2, "0x57"), (6, "0xca")],
    )
    assert "line 2, record 1: operand a has degree 8" in done.err
    assert "6 records read, 1 compared with expected values, 4 skipped" in done.err.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,53\nc1,83\n", "--hex"),
        ("a,b\n0x100,1\n", "every record was skipped"),
        ("a,b\n1,2\n1,2,3\n", "the row has 3 cells"),
        ("X = 1\nY = 2\n", "the record has X, Y"),
    ],
)
def test_skipping_hides_no_fault_of_the_whole_file(run, text, cause):
    done = run(text, "--skip-refused")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1) and cause in done.err


def test_a_row_of_hex_that_spells_the_header_is_not_dropped(run):
    assert "line 3: this could be a header or a row" in run("a,b\n9,b\na,b\n", "--hex").err


def test_a_column_that_is_called_hex_is_not_read_as_decimal(run):
    assert "add --hex" in run("a,b_hex\n1,53\n", "--field", "b=b_hex").err


@pytest.mark.flags("run --section")
def test_a_section_is_chosen_by_whole_words(run):
    text = "[m = 80]\na = 1\nb = 1\n[first, m = 8]\nb = 0x53\n\na = 1\n"
    assert results(run(text)) == ["0x1", "0xca"]
    done = run(text, "--section", "m=8")
    assert results(done) == ["0xca"] and "1 skipped" in done.err


def test_an_expected_value_where_there_is_none_is_a_mismatch(run):
    done = run("a,b,r\n1,0,0\n")
    assert done.status == 1 and "answers divide-by-zero, which differs" in done.err


def test_the_waveform_may_not_replace_the_input(run, tmp_path):
    done = run("a,b\n1,2\n", "--waves", tmp_path / "." / "in")
    assert done.status == 2 and (tmp_path / "in").read_text() == "a,b\n1,2\n"
