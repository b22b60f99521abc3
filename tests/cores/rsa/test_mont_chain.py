# SPDX-License-Identifier: Apache-2.0
"""The multiplier alone, on words so narrow that every carry and every shift is reached."""

from pathlib import Path

import pytest

from tests.support import rtl_text, tool

BENCH = Path(__file__).parent / "chain_bench.sv"
MODULES = ("cp_mont_cell", "cp_mont_half_cell", "cp_mont_chain")


@pytest.mark.parametrize(
    ("word", "digit", "lanes"),
    [(3, 2, 1), (2, 2, 2), (3, 2, 3), pytest.param(3, 2, 4, marks=pytest.mark.slow), (2, 1, 5)],
)
def test_every_small_product_is_congruent_and_within_its_bound(tmp_path, word, digit, lanes):
    (tmp_path / "chain.sv").write_text("".join(map(rtl_text, MODULES)))
    sizes = (
        f"-Pchain_bench.{name}={value}"
        for name, value in (("WORD", word), ("DIGIT", digit), ("LANES", lanes))
    )
    tool(tmp_path, "iverilog", "-g2012", *sizes, "-o", "bench.vvp", "chain.sv", BENCH)
    assert tool(tmp_path, "vvp", "-n", "bench.vvp") == f"PASS {48 << digit * lanes}\n"
