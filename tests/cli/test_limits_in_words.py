# SPDX-License-Identifier: Apache-2.0
"""An option past its limit is told the limit, which no rule about secrets may hide."""

import pytest

from coprime import InputError
from coprime.model.options import bound_in_words
from coprime.output import harmless
from tests.support import architectures


@pytest.mark.parametrize("core", architectures().values(), ids=architectures())
def test_every_number_that_is_too_large(core):
    messages = []
    no_numbers = ("poly", "segments", "curves")
    for option in (each for each in core.options() if each.name not in no_numbers):
        for value in () if option.choices or option.is_switch else ("10000000", "123456789012", hex(3**160)):
            try:
                core(**core.examples[0] | {option.name: value})
            except InputError as error:
                messages.append(harmless(str(error)))
    assert messages and [each for each in messages if "<a long" in each or "a secret" in each] == []


@pytest.mark.parametrize(
    ("bound", "words"),
    [
        (65536, "65,536"),
        (2**64 - 1, "2^64 - 1"),
        (2**32, "2^32"),
        (2**40 + 5, "2^40 + 5"),
        (10**9, "1,000,000,000"),
    ],
)
def test_a_long_limit_is_a_power_of_two(bound, words):
    assert bound_in_words(bound) == words
