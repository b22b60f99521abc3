# SPDX-License-Identifier: Apache-2.0
"""The sliced adder, the striped leaf and the fine reduction alone, on inputs that products rarely reach."""

from itertools import product
from random import Random

import pytest

from coprime.cores.modmul import striped
from coprime.cores.modmul.corners import long_runs
from coprime.cores.modmul.model import fine_rom
from coprime.cores.modmul.multiplier import MAX_LIMB, sum_cycles
from tests.support import ROOT, tool

LIBRARY = {path.stem: path for path in (ROOT / "src").rglob("cp_*.sv")}
MODULES = [
    "sliced_pkg",
    "modmul_pkg",
    "sliced_add",
    "sliced_resolve",
    "sliced_sum",
    "delay",
    "rom",
    "modmul_fine",
    "modmul_stripe",
    "modmul_booth",
    "modmul_striped_leaf",
]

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


def write_fine(folder, *shape):
    (folder / "fine.mem").write_text("".join(f"{word:x}\n" for word in fine_rom(*shape).words))


def check_leaf(folder, pairs, width, limb, stripe, stripes, cycles):
    ports = f".clk, .a(in[0+:{width}]), .b(in[{width}+:{width}]), .product(out)"
    instance = f"cp_modmul_striped_leaf #({width}, {limb}, {stripe}, {stripes}, {cycles}) u ({ports});"
    inputs = [b << width | a for a, b in pairs]
    build(folder, inputs, in_bits=2 * width, out_bits=2 * width, cycles=cycles, instance=instance)
    assert outputs(folder) == [a * b for a, b in pairs]


@pytest.mark.parametrize(
    ("width", "stripe", "stripes"), [(5, 2, 0), (6, 2, 0), (5, 2, 2), (6, 3, 2), (6, 2, 1), (6, 4, 1)]
)
def test_a_small_striped_leaf_on_every_pair(width, stripe, stripes, tmp_path):
    check_leaf(tmp_path, [*product(range(1 << width), repeat=2)], width, 2, stripe, stripes, 7)


@pytest.mark.slow
@pytest.mark.parametrize(
    "dsp", ["25x18", *(pytest.param(dsp, marks=pytest.mark.slow) for dsp in ("27x18", "27x27", "18x18"))]
)
def test_a_striped_leaf_of_every_width_takes_the_planned_cycles(dsp, tmp_path):
    rng = Random(dsp)
    widths = range(8, striped.MAX_WIDTH + 1)
    for leaf in {leaf for w in widths for count in range(4) for leaf in striped.tree(w, dsp, count).leaves}:
        ones, stripe = (1 << leaf.width) - 1, striped.stripe_bits(dsp)
        edges = [0, ones, ones // 3, ones ^ ones // 3, ones & 1 << leaf.stripes * stripe]
        pairs = [*product(edges, repeat=2)]
        pairs += [(long_runs(leaf.width, rng), rng.getrandbits(leaf.width)) for _ in range(20)]
        check_leaf(tmp_path, pairs, leaf.width, MAX_LIMB[dsp], stripe, leaf.stripes, max(leaf.term_cycles))


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6])
def test_fine_reduction_of_every_sum_for_every_modulus(n, tmp_path):
    excess = 5
    sums = range(1 << (n + excess))
    instance = f'cp_modmul_fine #({n}, {n + excess}, "./") u (.clk, .in, .carries(in), .out);'
    build(tmp_path, sums, in_bits=n + excess, out_bits=n, cycles=3, instance=instance)
    for modulus in range(1 << (n - 1), 1 << n):
        write_fine(tmp_path, modulus, excess, n - 1)
        assert outputs(tmp_path) == [value % modulus for value in sums]


@pytest.mark.parametrize("window_lsb", [3, 4])
def test_fine_reduction_with_saved_carries_is_right_up_to_its_bound(window_lsb, tmp_path):
    pairs = [*product(range(256), range(9))]
    ports = ".clk, .in(in[7:0]), .carries(in[15:8]), .out"
    instance = f'cp_modmul_fine #(5, 8, "./", 1, {window_lsb}) u ({ports});'
    build(tmp_path, [c << 8 | kept for kept, c in pairs], in_bits=16, out_bits=5, cycles=3, instance=instance)
    for modulus in range(2**window_lsb + 7, 32) if window_lsb == 4 else range(16, 32):
        write_fine(tmp_path, modulus, 3, window_lsb)
        assert outputs(tmp_path) == [(kept + carries) % modulus for kept, carries in pairs]


@pytest.mark.parametrize(
    "modulus", [2**255, 2**255 + 1, 2**256 - 1, 2**256 - 2**224 + 2**192 + 2**96 - 1], ids=hex
)
def test_fine_reduction_at_every_window_and_multiple(modulus, tmp_path):
    edges = [step * k + offset for step in (modulus, 2**255) for k in range(65) for offset in (-1, 0, 1)]
    sums = [edge for edge in edges if 0 <= edge < 2**261]
    instance = 'cp_modmul_fine #(256, 261, "./") u (.clk, .in, .carries(in), .out);'
    build(tmp_path, sums, in_bits=261, out_bits=256, cycles=2 + sum_cycles(257, 2), instance=instance)
    write_fine(tmp_path, modulus, 5, 255)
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
