# SPDX-License-Identifier: Apache-2.0
"""Whatever the parsers are given, nothing but a value or a clean refusal comes out."""

from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from coprime import InputError
from coprime.cores.registry import CORES, core_class
from coprime.inputs.config import read_config
from coprime.inputs.records import read_records
from coprime.inputs.values import parse_quantity
from coprime.model.frames import Quantity
from coprime.model.numbers import parse_integer, parse_power_sum

PIECES = [
    *"[]{}\",:;=#|'-+*^._\\ \t\n\r\0\ufeff٣²",
    "a",
    "b",
    "a,b\n",
    "0x",
    "1",
    "2",
    "ff",
    "1e9",
    "null",
    '{"a":',
]
PIECES += ["bits", "format", "core", "preset", "parameters", "xgcd", " = ", "true", "9" * 30]
TEXT = st.lists(st.sampled_from(PIECES), max_size=24).map("".join)
FILES = st.one_of(
    TEXT.map(str.encode), TEXT.map(lambda text: text.encode("utf-16")[:-1]), st.binary(max_size=64)
)
VALUES = st.one_of(
    TEXT, st.integers(-2, 70), st.integers(), st.floats(), st.booleans(), st.lists(st.integers(), max_size=2)
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "input"


@settings(max_examples=1000)
@given(st.one_of(TEXT, st.text()))
def test_numbers(text):
    for parse in (parse_integer, parse_power_sum):
        with suppress(InputError):
            assert type(parse(text)) is int


@given(st.integers(-(2**600), 2**600))
def test_numbers_read_back(value):
    assert {parse_integer(text) for text in (str(value), hex(value), f"{value:#_X}", f"{value:_}")} == {value}


@given(st.integers(1, 99), st.integers(0, 600), st.integers(0, 10**9))
def test_power_sums_read_back(factor, exponent, offset):
    assert parse_power_sum(f"{factor}*2^{exponent} - 3**2 + {offset}") == factor * 2**exponent - 9 + offset


@settings(max_examples=1000)
@given(st.sampled_from([b"", b"a,b\n", b'{"b": 1, "a": ', b"a = "]), FILES)
def test_record_files(path, start, content):
    path.write_bytes(start + content)
    with suppress(InputError):
        for record in read_records(path, ["a", "b"]):
            for kind, wanted in (("integer", int), ("polynomial", list)):
                with suppress(InputError):
                    assert type(parse_quantity(Quantity("a", "", kind), record.get("a"), False)) is wanted


@settings(max_examples=500)
@given(st.sampled_from([b"", b"bits = ", b"format = ", b'{"parameters": ']), FILES)
def test_config_files(path, start, content):
    path.write_bytes(start + content)
    with suppress(InputError):
        assert core_class("xgcd").layered(read_config(path, "xgcd").options).core == "xgcd"


@pytest.mark.parametrize("core", CORES)
@settings(max_examples=200)
@given(data=st.data())
def test_options(core, data):
    spec_class = core_class(core)
    names = sorted({name for each in spec_class.architectures() for name in each.model_fields})
    options = data.draw(st.dictionaries(st.sampled_from(names), VALUES, max_size=2))
    try:
        spec = spec_class(**options)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert spec_class(**spec.parameters()) == spec
