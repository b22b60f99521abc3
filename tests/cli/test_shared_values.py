# SPDX-License-Identifier: Apache-2.0
"""Which record of a `name = value` file a value belongs to. `/` stands for a line end here."""

import pytest
from hypothesis import given, strategies as st

from coprime import InputError
from coprime.inputs.records import Shape, Wanted, read_wanted

WANTED = Wanted([Shape(["a", "b"], optional=["p"], results=["r"])])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Each record as its a, b, p and r, with `-` for one that it lacks."""
    path = tmp_path_factory.mktemp("shared") / "in.rsp"

    def records(text, wanted=WANTED):
        path.write_text(text.replace("/", "\n") + "\n")
        return " ".join(
            "".join(record.get(name) or "-" for name in wanted.all_names)
            for record in read_wanted(path, wanted)
        )

    return records


@pytest.mark.parametrize(
    ("text", "records"),
    [
        ("a=1/b=2//p=7/a=3/b=4//a=5/b=6", "12-- 347- 56--"),
        ("a=1/b=2//r=7/a=3/b=4", "12-- 34-7"),
        ("r=7/a=1/b=2/r=8/a=3/b=4", "12-7 34-8"),
        ("a=1/b=2/r=7/a=3/b=4/r=8", "12-7 34-8"),
        ("COUNT=0/a=1/b=2/p=7/COUNT=1/a=3/b=4", "127- 34--"),
        ("b=9//a=1//a=2//b=8//a=3", "19-- 29-- 38--"),
        ("b=9//a=1/b=2//a=3", "12-- 39--"),
        ("a=1/b=2//p=7//a=3/b=4//a=5/b=6", "12-- 347- 567-"),
        ("[b = 9]/a=1//a=2/[b = 8]//a=3", "19-- 29-- 38--"),
        ("[b = 9, p = 7]/[first]/a=1/[second]/a=2/b=3", "197- 23--"),
        ("p=7//[one]/a=1/b=2/[two]/a=3/b=4", "127- 347-"),
        ("[one]/p=7//a=1/b=2/[two]/a=3/b=4", "127- 34--"),
        ("B=9//b=2/a=1//A=3", "12-- 39--"),
        ("COUNT=0//a=1/b=2//r=7/x^e=5//COUNT=1/a=3/b=4", "12-7 34--"),
        ("a=1/b=2//x=5/b=/COUNT=1/a=3/b=4", "12-- 34--"),
        ("a=1//b=2//p=7////a=3//b=4", "127- 34--"),
        ("b = 9//a,r/1,7/2,8", "19-7 29-8"),
        ("[p = 7]/a;b/1;2", "127-"),
    ],
)
def test_values_go_to_their_records(read, text, records):
    assert read(text) == records


@pytest.mark.parametrize(
    ("text", "records"),
    [
        ("a=1/b=2//a=3//a=5/b=6", "12-- 3--- 56--"),
        ("a=1/b=2//a=3", "12-- 3---"),
        ("a=1/b=2//a=3//a=5/b=6//b=7", "12-- 3--- 56-- -7--"),
        ("a=1/r=7//b=2/r=8", "1--7 -2-8"),
        ("COUNT=0/a=1//COUNT=1/b=2", "1--- -2--"),
        ("b=9/a=1/a=2", "19-- 2---"),
        ("[b = 9]/a=1/[next]/a=2", "19-- 2---"),
    ],
)
def test_an_incomplete_record_borrows_nothing_and_is_not_lost(read, text, records):
    assert read(text) == records


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a=1/b=2/p=7/a=3/b=4", "line 1: p could belong to this record or the next"),
        ("a=1/b=2/# Next/r=7/a=3/b=4", "r could belong"),
        ("a=1/b=2//p=7", "line 4: no record uses this paragraph"),
        ("a=1/b=2/r=3//r=4", "line 5: no record uses this paragraph"),
        ("a,b,r,r/1,2,3,4", "names r more than once"),
    ],
)
def test_what_could_go_either_way_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_records_command_says_what_it_needs(read):
    shapes = [Shape(["k"], ["command"], command="one"), Shape(["d", "k"], ["command"], command="two")]
    assert read("k=1//command=two/d=5//k=2//k=3", Wanted(shapes)) == "1-- 2two5 3two5"


def test_a_renamed_field_is_not_also_read_under_its_own_name(read):
    assert read("r=1/b=2", Wanted(WANTED.shapes, {"a": "r"})) == "12--"


DIGIT = st.sampled_from("123456789")
RECORD = st.fixed_dictionaries({"a": DIGIT, "b": DIGIT}, optional={"p": DIGIT, "r": DIGIT})


@given(st.lists(RECORD.flatmap(lambda fields: st.permutations(list(fields.items()))), min_size=1, max_size=5))
def test_whole_paragraphs_read_back_in_any_order_of_fields(read, records):
    text = "//".join("/".join(f"{name} = {value}" for name, value in record) for record in records)
    assert read(text).split() == [
        "".join(dict(record).get(name, "-") for name in "abpr") for record in records
    ]
