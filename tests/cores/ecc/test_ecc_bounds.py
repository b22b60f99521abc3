# SPDX-License-Identifier: Apache-2.0
"""Each bound is refused by the assembler, asserted by the RTL, and wide enough for the largest operands."""

from itertools import product

import pytest

from coprime import CheckError, Ecc, Status
from coprime.bundle import hardware_of
from coprime.cores.ecc.isa import CALL_DEPTH, Op
from coprime.cores.ecc.plan import OPERAND_WEIGHT, REDUCIBLE_WEIGHT
from coprime.cores.ecc.routines import write_ring
from coprime.cores.ecc.scalars import shift_left
from tests.cores.ecc.programs import Trusting, answers, with_program
from tests.support import planted

slow = pytest.mark.slow
SMALL = Ecc.examples[2]


def doubled(times, then):
    def write(asm):
        asm.define({"1": 1, "p": asm.part.curve.p})
        with asm.command("base"):
            with asm.loop(times) as b:
                b["io0"] = b["io0"].twice()
            with asm.block(asm.part.field) as b:
                b["v"] = then(b, b["io0"])
                b["io0"] = b.zero()

    return write


def nested_calls(depth):
    def write(asm):
        for level in range(depth):
            with asm.routine(f"level{level}"):
                with asm.block() as b:
                    b["io1"] = b["io0"]
                asm.call(*[f"level{level - 1}"] * bool(level))
        with asm.command("base"):
            asm.call(f"level{depth - 1}")

    return write


def nested_loops(asm):
    with asm.routine("inner"):
        shift_left(asm, "v", 2)
    with asm.command("base"), asm.repeated(2):
        asm.call("inner")


def unreduced_result(asm):
    with asm.command("base"), asm.block() as b:
        b["io0"] = b["io1"] - b["io0"]


def reducing_too_much(asm):
    write_ring(asm, asm.part.field, "p")
    asm.define({"much": 2 * REDUCIBLE_WEIGHT * asm.part.field.unit})
    with asm.command("base"):
        with asm.block() as b:
            b["v"] = b["#much"]
        asm.call("reduce_p")


def as_first(b, value):
    return value * b["#1"]


def as_second(b, value):
    return b["v"] * value


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (doubled(40, as_first), "base: an operand of a product may be too large"),
        (doubled(40, as_second), "base: an operand of a product may be too large"),
        (doubled(0, lambda b, value: value.shifted() * b["#1"]), "an operand of a product may be too large"),
        (doubled(192, lambda b, value: value), "a sum may overflow"),
        (doubled(0, lambda b, v: b.less_if_it_fits(v.shifted(), b["#p"])), "may overflow"),
        (doubled(0, lambda b, value: b.promise(value, 2**63)), "outside the range that it is promised"),
        (reducing_too_much, "reduce_p: "),
        (unreduced_result, "the result in io0 may not fit its beats"),
        (nested_calls(CALL_DEPTH + 1), "calls nest too deep"),
        (nested_loops, "a loop lies within another"),
    ],
)
def test_the_assembler_refuses_a_program_that_may_outgrow_the_hardware(write, cause):
    with pytest.raises(ValueError, match=cause):
        with_program(write, **SMALL).design()


def test_a_comparison_narrows_the_value_that_it_guards():
    def guarded(b, value):
        return b.if_less(value, b["#p"], [(value, b["#1"])])[0] * b["#1"]

    assert with_program(doubled(40, guarded), **SMALL).design()


def test_calls_may_nest_as_deep_as_is_claimed():
    spec = with_program(nested_calls(CALL_DEPTH), **SMALL)
    [answer] = answers(spec, [{"k": 77}])
    assert spec.command().output_layout.unpack(answer.frame.beats) == {"rx": 77, "ry": 77}


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (doubled(40, as_first), "the first operand of a product was cut short"),
        pytest.param(doubled(40, as_second), "the second operand of a product was cut short", marks=slow),
        pytest.param(nested_calls(CALL_DEPTH + 1), "calls nest too deep", marks=slow),
        pytest.param(nested_loops, "a loop began within another", marks=slow),
    ],
)
def test_the_rtl_asserts_what_the_assembler_would_have_refused(write, message):
    with pytest.raises(CheckError, match=message):
        answers(with_program(write, Trusting, **SMALL), [{"k": 2**64 - 1}])


@slow
@pytest.mark.parametrize(
    ("module", "good", "bad", "message"),
    [
        (
            "cp_ecc_rows",
            "SPILL_BITS = DIGIT_BITS + 1",
            "SPILL_BITS = DIGIT_BITS - 9",
            "a limb of a product was cut",
        ),
        (
            "cp_ecc_multiplier",
            "|| !active || (row_ends && last_row)",
            "|| !active",
            "started before the last",
        ),
        (
            "cp_ecc_cell",
            "SUM_BITS'(old[CARRIED_BITS-2:0]);",
            "SUM_BITS'(old) - (1 << 20);",
            "a limb outgrew its",
        ),
        ("cp_ecc_sequencer", "calling ? (CALL_DEPTH", "1'b0 ? (CALL_DEPTH", "a return had no call"),
    ],
)
def test_a_planted_fault_fires_the_assertion(module, good, bad, message):
    spec = Ecc(**SMALL)
    with pytest.raises(CheckError, match=message):
        answers(spec, [{"k": 3}], planted(hardware_of(spec), module, good, bad))


@slow
def test_a_product_that_is_too_long_for_a_register_fires_the_assertion():
    spec = Ecc(**SMALL)
    short = planted(
        hardware_of(spec), "cp_ecc_rows", "= PRODUCT_BITS'(whole_low)", "= PRODUCT_BITS'(whole_low[59:0])"
    )
    with pytest.raises(CheckError, match="a product does not fit a register"):
        answers(spec, [{"k": 3}], short)


def extremes(ring):
    """Pairs of operands: the largest of either sign, and those with every digit full."""
    largest = OPERAND_WEIGHT * ring.unit
    return list(product((largest, -largest, (1 << largest.bit_length() - 1) - 1, -1), repeat=2))


def calculator(asm):
    """`base` of k tries entry k of some tables: rx is the product of two extremes, reduced, and ry the
    largest value that may be reduced, reduced. The status is fault if the product was out of bounds."""
    ring = asm.part.scalars
    firsts, seconds = zip(*extremes(ring), strict=True)
    held = [a * REDUCIBLE_WEIGHT // OPERAND_WEIGHT for a in firsts]
    tables = [asm.constant_table(*each) for each in zip("abh", (firsts, seconds, held), strict=True)]
    asm.define({"most": ring.unit, "least": -ring.unit})
    write_ring(asm, ring, "n")
    with asm.command("base"):
        shift_left(asm, "io0", asm.part.register_bits - 5)
        with asm.block(ring) as b:
            k = b["io0"]
            b["#-1"].shifted(Op.SCAN_SIGN)
            for _ in range(4):
                k = k.shifted(Op.SCAN_DIGIT)
            first, second, b["u"] = map(b.look_up, tables)
            b["v"] = result = first * second
            b.fault(result, b["#least"], "")
            b.fault(b["#most"], result, "")
        for register in ("io0", "io1"):
            asm.call("reduce_n")
            with asm.block() as b:
                b[register], b["v"] = b.load("v", "u")


@pytest.mark.parametrize(
    "options",
    [
        {"curve": "secp256k1"},
        pytest.param({"curve": "p256", "lanes": 12}, marks=slow),
        pytest.param({"curve": "p384", "lanes": 7, "dsp": "27x27"}, marks=slow),
        pytest.param({"curve": "p521", "lanes": 2, "dsp": "18x18"}, marks=slow),
    ],
    ids=str,
)
def test_the_largest_operands_multiply_and_reduce_within_their_bounds(options):
    spec = with_program(calculator, **options)
    ring = spec.plan.longest.scalars
    n = ring.modulus
    for (a, b), answer in zip(extremes(ring), answers(spec, [{"k": k} for k in range(16)]), strict=True):
        assert answer.frame.status == Status.OK
        expected = {"rx": a * b * pow(ring.r, -1, n) % n, "ry": a * REDUCIBLE_WEIGHT // OPERAND_WEIGHT % n}
        assert spec.command().output_layout.unpack(answer.frame.beats) == expected
