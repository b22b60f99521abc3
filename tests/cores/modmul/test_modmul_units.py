# SPDX-License-Identifier: Apache-2.0
"""The sliced adder and the fine reduction by themselves, on inputs that products rarely reach."""

from itertools import product
from random import Random

import pytest

from coprime.cores.modmul.model import fine_rom
from coprime.cores.modmul.multiplier import sum_cycles
from tests.support import ROOT, tool

LIBRARY = {path.stem: path for path in (ROOT / "src").rglob("cp_*.sv")}
MODULES = ["sliced_pkg", "sliced_add", "sliced_resolve", "sliced_sum", "delay", "rom", "modmul_fine"]

BENCH = """
module tb;
  logic clk = 0;
  logic [{in_bits}-1:0] words[{count}], in;
  logic [{out_bits}-1:0] out;
  {instance}
  initial begin
    $readmemh("in.mem", words);
    for (int i = 0; i < {count} + {cycles} - 1; i++) begin
      in = words[i];
      #1 clk = 1;
      #1 clk = 0;
      if (i >= {cycles} - 1) $display("%h", out);
    end
  end
endmodule
"""


def build(folder, inputs, **shape):
    (folder / "tb.sv").write_text(BENCH.format(count=len(inputs), **shape))
    (folder / "in.mem").write_text("".join(f"{word:x}\n" for word in inputs))
    sources = [LIBRARY[f"cp_{name}"] for name in MODULES]
    tool(folder, "iverilog", "-g2012", "-s", "tb", "-o", "tb.vvp", *sources, "tb.sv")


def outputs(folder):
    return [int(line, 16) for line in tool(folder, "vvp", "-n", "tb.vvp").split()]


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6])
def test_fine_reduction_of_every_sum_for_every_modulus(n, tmp_path):
    excess = 5
    sums = range(1 << (n + excess))
    instance = f'cp_modmul_fine #({n}, {n + excess}, "./") u (.clk, .in, .out);'
    build(tmp_path, sums, in_bits=n + excess, out_bits=n, cycles=3, instance=instance)
    for modulus in range(1 << (n - 1), 1 << n):
        (tmp_path / "fine.mem").write_text("".join(f"{word:x}\n" for word in fine_rom(modulus, excess).words))
        assert outputs(tmp_path) == [value % modulus for value in sums]


@pytest.mark.parametrize(
    "modulus", [2**255, 2**255 + 1, 2**256 - 1, 2**256 - 2**224 + 2**192 + 2**96 - 1], ids=hex
)
def test_fine_reduction_at_every_window_and_multiple(modulus, tmp_path):
    edges = [step * k + offset for step in (modulus, 2**255) for k in range(65) for offset in (-1, 0, 1)]
    sums = [edge for edge in edges if 0 <= edge < 2**261]
    instance = 'cp_modmul_fine #(256, 261, "./") u (.clk, .in, .out);'
    build(tmp_path, sums, in_bits=261, out_bits=256, cycles=2 + sum_cycles(257, 2), instance=instance)
    (tmp_path / "fine.mem").write_text("".join(f"{word:x}\n" for word in fine_rom(modulus, 5).words))
    assert outputs(tmp_path) == [value % modulus for value in sums]


@pytest.mark.parametrize("width", [5, 72, 73, 136, 137, 520, 521, 1100])
@pytest.mark.parametrize("signs", ["++", "+-", "+++", "+--+"])
def test_sliced_sums_with_carries_through_every_slice(width, signs, tmp_path):
    rng, ones = Random(width), (1 << width) - 1

    def awkward():
        """Slices that are all ones or all zeros, or nearly."""
        slices = (rng.choice([0, 1, 2, 2**64 - 1, 2**64 - 1, 2**64 - 2, 2**63]) for _ in range(0, width, 64))
        return sum(value << 64 * i for i, value in enumerate(slices)) & ones

    cases = [*product([0, 1, ones], repeat=len(signs))]
    cases += [[awkward() for _ in signs] for _ in range(150)]
    cases += [[rng.getrandbits(width) for _ in signs] for _ in range(20)]
    delays = [
        f"cp_delay #({width}, {max(0, t - 1)}) d{t} (.clk, .in(in[{t * width}+:{width}]), .out(terms[{t}]));"
        for t in range(len(signs))
    ]
    mask = signs[::-1].replace("+", "0").replace("-", "1")
    instance = f"""
        wire [{width}-1:0] terms[{len(signs)}];
        {" ".join(delays)}
        cp_sliced_sum #({width}, {len(signs)}, 'b{mask}) u (.clk, .terms, .sum(out));
    """
    inputs = [sum(term << t * width for t, term in enumerate(case)) for case in cases]
    cycles = sum_cycles(width, len(signs))
    build(tmp_path, inputs, in_bits=width * len(signs), out_bits=width, cycles=cycles, instance=instance)
    expected = [sum(int(f"{sign}1") * term for sign, term in zip(signs, case, strict=True)) for case in cases]
    assert outputs(tmp_path) == [total & ones for total in expected]
