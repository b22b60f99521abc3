# SPDX-License-Identifier: Apache-2.0
"""The planner, the options and the arithmetic of a plan. Nothing here is simulated."""

import re
from random import Random

import gmpy2
import pytest
from hypothesis import given, settings, strategies as st

from coprime import InputError, Modmul
from coprime.cores.modmul import model, multiplier, planner
from coprime.cores.modmul.corners import window_edges
from coprime.cores.modmul.moduli import NAMED, stand_in
from coprime.cores.modmul.plan import Plan
from tests.support import run_cli, vectors

DSPS = ("27x27", "27x18", "25x18", "18x18", "16x16")


@pytest.mark.parametrize(
    ("bits", "folds", "multipliers", "tables", "gamma"),
    [
        (256, 1, 75, 15, 4),
        (512, 1, 225, 29, 5),
        (512, 2, 285, 15, 4),
        (1024, 2, 855, 29, 5),
        (1024, 3, 975, 15, 4),
        (2048, 3, 2925, 29, 5),
    ],
)
def test_the_papers_configurations_have_the_papers_shape(bits, folds, multipliers, tables, gamma):
    plan = Modmul(bits=bits, folds=folds, table_bits=9).plan
    assert (plan.multipliers, len(plan.tables), plan.levels) == (multipliers, tables, gamma)


def test_the_widths_of_the_papers_example():
    folds = Modmul(bits=2048, folds=3).plan.folds
    assert [(fold.high, fold.low + 1) for fold in folds] == [(1024, 3073), (512, 2562), (257, 2306)]


def test_a_fold_just_past_a_sweet_spot_is_trimmed_as_in_the_paper():
    [fold] = Modmul(modulus=stand_in(1028), bits=1030, folds=1).plan.folds
    assert (fold.trimmed, fold.high) == (4, 514)


@pytest.mark.parametrize("limb", [17, 26])
def test_no_mix_of_leaves_and_recursion_takes_fewer_multipliers(limb):
    fewest = {}
    for width in range(1, 3073):
        parts = -(-width // limb)
        fewest[width] = parts * (parts + 1) // 2
        if width > 3:
            half = -(-width // 2)
            fewest[width] = min(fewest[width], fewest[half] + fewest[width - half] + fewest[half + 1])
        assert multiplier.multipliers(width, limb) == fewest[width], width


@settings(max_examples=150)
@given(st.data())
def test_every_plan_keeps_the_residue_within_its_widths(data):
    n = data.draw(st.integers(8, 600))
    modulus = data.draw(st.integers(1 << (n - 1), (1 << n) - 1))
    bits = n + data.draw(st.sampled_from([0, 0, 1, 2, 7, 70, 900]))
    choices = (st.sampled_from(DSPS), st.integers(0, 4), st.integers(2, 12))
    plan = Plan(modulus, bits, *map(data.draw, choices), chained=data.draw(st.booleans()))
    assert [exponent for table in plan.tables for exponent in table] == plan.exponents
    for fold in plan.folds:
        assert fold.high <= fold.tile and fold.high + n <= fold.low
    for product in ((1 << 2 * bits) - 1, data.draw(st.integers(0, (1 << 2 * bits) - 1))):
        coarse = model.coarse_sum(plan, product)
        assert coarse % modulus == product % modulus
        assert coarse >> n <= len(plan.tables) < 1 << plan.levels


def test_the_plans_of_the_published_moduli_reduce_the_published_products():
    for record in vectors("modmul.json"):
        m, a, b, r = (int(record[name], 16) for name in "mabr")
        assert model.coarse_sum(Modmul(modulus=m, folds=3).plan, a * b) % m == r


@pytest.mark.parametrize("preset", ["bn254", "bls12-381", "p256", "vdf1024"])
def test_corner_cases_land_on_both_edges_of_a_window(preset):
    plan = Modmul.from_preset(preset).plan
    window = 1 << (plan.n - 1)
    assert [model.coarse_sum(plan, a * b) % window for a, b in window_edges(plan, Random(1))] == [
        0,
        window - 1,
    ]


@pytest.mark.parametrize("options", [{"folds": 0}, {"folds": 0, "tables": "chained"}, {"folds": 3}], ids=str)
def test_a_corner_case_comes_near_the_largest_sum_of_the_tables(options):
    spec = Modmul.from_preset("bls12-381", **options)
    tables = [rom.words for name, rom in model.roms(spec.plan).items() if name != "fine"]
    largest = max(
        model.coarse_sum(spec.plan, case["a"] * case["b"]) for case in spec.command().corner_cases()
    )
    assert largest > 0.95 * sum(map(max, tables))


def test_the_window_widens_where_the_saved_carries_could_break_the_fine_reduction():
    # 49 tables: each lane but the top one hands up to 49 to the lane above.
    carries = sum(49 << 32 * lane for lane in range(1, 8))
    least = 2**255 + carries - 1
    plans = [Modmul(modulus=modulus, folds=0, tables="chained").plan for modulus in (least - 1, least)]
    assert [(len(plan.tables), plan.window_lsb) for plan in plans] == [(49, 254), (49, 255)]


def test_the_presets_follow_from_their_curves_parameters():
    u = 4965661367192848881
    assert NAMED["bn254"] == 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    assert NAMED["bn254-r"] == 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1
    for name, x in (("bls12-381", -0xD201000000010000), ("bls12-377", 0x8508C00000000001)):
        assert NAMED[name] == (x - 1) ** 2 * (x**4 - x**2 + 1) // 3 + x
    assert NAMED["bls12-381-r"] == 0xD201000000010000**4 - 0xD201000000010000**2 + 1
    assert [name for name, modulus in NAMED.items() if not gmpy2.is_prime(modulus)] == ["vdf1024"]


def test_the_presets_match_the_published_moduli():
    published = {int(record["m"], 16) for record in vectors("modmul.json")}
    published |= {int(record["n"], 16) for record in vectors("timelock.json")}
    assert {NAMED[name] for name in ("secp256k1", "p256", "p384", "vdf1024")} <= published


@pytest.mark.sample("64-*", "381-25x18")
@pytest.mark.parametrize("dsp", DSPS)
@pytest.mark.parametrize("bits", [64, 381, 2048])
def test_the_planner_picks_the_cheapest_pair(bits, dsp):
    chosen = Modmul(bits=bits, dsp=dsp).plan
    for folds in range(5):
        for table_bits in range(2, 10):
            assert chosen.elut <= Modmul(bits=bits, dsp=dsp, folds=folds, table_bits=table_bits).plan.elut


@pytest.mark.parametrize("dsp", ["25x18", "27x18"])
@pytest.mark.parametrize("preset", NAMED)
def test_stripes_and_chains_are_chosen_only_where_nothing_gets_worse(preset, dsp):
    plan = Modmul.from_preset(preset, dsp=dsp).plan
    plain = Modmul.from_preset(preset, dsp=dsp, leaves="karatsuba", tables="tree").plan
    assert plan.datapath_cycles <= plain.datapath_cycles
    assert plan.luts <= plain.luts and plan.dsp_blocks <= plain.dsp_blocks


@pytest.mark.parametrize(
    ("preset", "tables"), [("p256", "tree"), ("curve25519", "tree"), ("bn254", "chained")]
)
def test_chains_are_chosen_only_for_a_large_estimated_saving(preset, tables):
    assert Modmul.from_preset(preset, dsp="25x18").tables == tables


@pytest.mark.parametrize("dsp", DSPS)
def test_a_manifest_that_names_no_leaves_or_tables_keeps_the_papers_design(dsp):
    spec = Modmul(**Modmul.migrated({"bits": 256, "dsp": dsp, "folds": 0, "table_bits": 5}))
    assert (spec.leaves, spec.tables) == ("karatsuba", "tree")


@pytest.mark.parametrize("dsp", DSPS)
def test_any_dsp_budget_is_met_and_nearly_used(dsp):
    most = Modmul(bits=256, dsp=dsp, folds=0, leaves="striped").plan.dsp_blocks
    for budget in range(min(most, Modmul(bits=256, dsp=dsp, folds=0).plan.dsp_blocks)):
        spec = Modmul(bits=256, dsp=dsp, folds=0, max_dsp=budget)
        stripe = 3 if dsp == "16x16" else 2  # The most blocks that one more stripe takes.
        assert budget - stripe < spec.plan.dsp_blocks <= budget
        assert Modmul(**spec.parameters()).plan == spec.plan


def test_budgets_bound_the_plan():
    free = Modmul(bits=2048).plan
    assert free.fold_count > 0
    assert Modmul(bits=2048, max_dsp=free.dsp_blocks).plan == free
    assert Modmul(bits=2048, max_dsp=free.dsp_blocks - 1).folds == free.fold_count - 1
    blocks = Modmul(bits=256, table_bits=9).plan
    bounded = Modmul(bits=256, table_bits=9, max_bram=blocks.bram18 - 1).plan
    assert bounded.bram18 < blocks.bram18 and bounded.fold_count > blocks.fold_count
    assert Modmul(bits=256, max_bram=0).plan.bram18 == 0


def test_a_sparse_modulus_needs_fewer_multipliers_in_its_folds():
    assert Modmul.from_preset("secp256k1", folds=1).plan.multipliers < Modmul(folds=1).plan.multipliers
    assert Modmul(modulus="2^521-1", folds=4).plan.multipliers == Modmul(bits=521, folds=0).plan.multipliers


@pytest.mark.parametrize(
    "options",
    [
        {"bits": 256, "max_dsp": 44, "leaves": "karatsuba"},
        {"bits": 256, "tables": "chained", "table_bits": 6},
        {"bits": 256, "folds": 2, "max_dsp": 8},
        {"bits": 256, "folds": 2, "max_dsp": 80, "leaves": "karatsuba"},
        {"bits": 256, "table_bits": 9, "max_bram": 3},
        {"bits": 256, "table_bits": 9, "max_bram": 110, "max_dsp": 45, "leaves": "karatsuba"},
        {"bits": 256, "folds": 1, "table_bits": 9, "max_bram": 0, "max_dsp": 0},
        {"bits": 3072, "folds": 0, "table_bits": 12},
        {"bits": 3072, "table_bits": 12, "max_dsp": 0},
        {"modulus": "2^255-19", "bits": 128},
    ],
    ids=str,
)
def test_each_fix_that_a_refusal_offers_works(options):
    with pytest.raises(InputError, match="the nearest that works is") as refusal:
        Modmul(**options)
    for fix in str(refusal.value).partition("works is ")[2].split(", or "):
        changes = {flag.replace("-", "_"): int(value) for flag, value in re.findall(r"--(\S+) (\d+)", fix)}
        assert Modmul(**options | changes).plan.rom_bits <= planner.MAX_ROM_BITS


@pytest.mark.parametrize(
    ("arguments", "nearest"),
    [
        (["--modulus", "2^7-1"], "8 bits"),
        (["--modulus", "0"], "8 bits"),
        (["--modulus=-2^100"], "8 bits"),
        (["--modulus", "2^3072"], "3072"),
        (["--bits", "1000000000"], "at most 3072"),
        (["--folds", "5"], "at most 4"),
        (["--table-bits", "1"], "at least 2"),
        (
            ["--preset", "bn254", "--leaves", "karatsuba", "--max-dsp", "1"],
            "--leaves karatsuba; the nearest that works is --max-dsp 45",
        ),
    ],
    ids=str,
)
def test_refusals_are_one_line_with_the_nearest_value(arguments, nearest, tmp_path):
    done = run_cli("generate", "modmul", *arguments, "-o", tmp_path / "out")
    assert done.status == 2 and done.err.count("\n") == 1 and nearest in done.err
    assert not (tmp_path / "out").exists()


def test_operands_outside_the_port_are_refused():
    spec = Modmul.from_preset("bn254")
    with pytest.raises(InputError, match="give --bits 256"):
        spec.accept({"a": 1, "b": 2**256 - 1})
    with pytest.raises(InputError, match="negative"):
        spec.accept({"a": -1, "b": 1})


def test_the_datasheet_shows_each_stage_and_its_cycles_add_up():
    spec = Modmul(bits=2048, folds=3, table_bits=9)
    rows = [line.split(" | ") for line in spec.datasheet().sections["Stages"].splitlines()[2:-2]]
    assert [int(row[2]) for row in rows] == [4096, 3073, 2562, 2306, 2053, 2048, 2048]
    assert sum(int(row[3]) for row in rows) == 2925
    assert sum(int(row[4]) for row in rows) == spec.latency
