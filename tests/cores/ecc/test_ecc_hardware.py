# SPDX-License-Identifier: Apache-2.0
"""The multiplier at its bounds, planted faults, and the presets at full size."""

from itertools import product
from random import Random

import pytest

from coprime import Ecc, Status, simulate, synthesise, verify
from coprime.bundle import hardware_of
from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.isa import Flow
from coprime.cores.ecc.plan import HELD_WEIGHT, OPERAND_WEIGHT
from coprime.cores.ecc.routines import ring_constants, write_ring_routines, write_wipe
from coprime.sim.ports import Ports
from coprime.synth.netlist import netlist_of
from tests.support import planted

slow = pytest.mark.slow


def answers(spec, records, hardware=None):
    with Ports(spec, simulator="verilator", hardware=hardware) as ports:
        for record in records:
            ports.queue(spec.encode(spec.accept(record)))
        return list(ports.drain())


def extremes(ring):
    """Pairs of operands: the largest of either sign, and those with every digit full."""
    largest = OPERAND_WEIGHT * ring.unit
    return list(product((largest, -largest, (1 << largest.bit_length() - 1) - 1, -1), repeat=2))


class Calculator(Ecc):
    """The same hardware with another program. `base` of k gives two tests of entry k of some tables.

    rx is the product of a pair of extremes, reduced, and ry a held value, reduced.
    The status is fault if the product was out of bounds.
    """

    @property
    def firmware(self):
        plan, ring = self.plan, self.plan.scalars
        columns = dict(zip("ab", zip(*extremes(ring), strict=True), strict=True))
        columns["h"] = [a * HELD_WEIGHT // OPERAND_WEIGHT for a in columns["a"]]
        constants = {
            f"{name}{i}": value for name, column in columns.items() for i, value in enumerate(column)
        }
        constants |= {
            "0": 0,
            "1": 1,
            "most": ring.unit,
            "least": -ring.unit,
            **ring_constants(plan, ring, "n"),
        }
        asm = Assembler(plan, "", constants, {0: "wipe", 1: "base"})
        write_wipe(asm, "0")
        write_ring_routines(asm, ring, "n", "1")
        with asm.routine("base", Flow.STOP):
            with asm.loop(plan.scalar_bit) as b:
                b.store("io0", b.shift(b.integer("io0")))
            with asm.block(ring) as b:
                result = b.look_up(b.constant("a0")) * b.look_up(b.constant("b0"))
                b.fault(result, b.constant("least"), "")
                b.fault(b.constant("most"), result, "")
                b.store("v", result)
            asm.call("reduce_n")
            with asm.block() as b:
                b.store("io0", b.load("v"))
                b.store("v", b.look_up(b.constant("h0")))
            asm.call("reduce_n")
            with asm.block() as b:
                b.store("io1", b.load("v"))
        firmware = asm.firmware()
        firmware.cycles.update(dict.fromkeys(("mul", "sign", "verify", "check", "verify-wide"), 0))
        return firmware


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
    spec = Calculator(**options)
    ring, n = spec.plan.scalars, spec.domain.order
    for (a, b), answer in zip(extremes(ring), answers(spec, [{"k": k} for k in range(16)]), strict=True):
        assert answer.frame.status == Status.OK
        expected = {"rx": a * b * pow(ring.r, -1, n) % n, "ry": a * HELD_WEIGHT // OPERAND_WEIGHT % n}
        assert spec.command().output_layout.unpack(answer.frame.beats) == expected


def with_glitch(spec):
    """One bit of one product is flipped: the m-th of the i-th command, where m = 37 i + 30."""
    return planted(
        hardware_of(spec),
        "cp_ecc_alu",
        "    else left_q <= taking_q ? low : a;",
        """    else left_q <= taking_q ? low ^ CHUNK_BITS'(strikes) : a;
        end
        int programs, products;
        logic strikes;
        assign strikes = op1_q != OP_IDLE && chunk1_q == '0 && products == 37 * (programs / 2) + 30;
        always_ff @(posedge clk) begin
          if (rst) programs <= -1;
          else if (start) programs <= programs + 1;
          if (start) products <= 0;
          else if (op1_q != OP_IDLE && taking_q && chunk1_q == '0) products <= products + 1;""",
    )


@pytest.mark.parametrize("command", ["base", "mul", "sign"])
def test_a_glitch_in_a_product_gives_fault_and_no_data_in_the_usual_time(command):
    """The glitches fall throughout the scalar multiplication and the inversions."""
    spec, rng = Ecc(**Ecc.examples[2]), Random(2)
    strikes = {"base": 7, "mul": 16, "sign": 9}[command]
    records = [
        spec.accept({"command": command, **spec.command(command).random_operands(rng)})
        for _ in range(strikes)
    ]
    faults = 0
    for record, answer in zip(records, answers(spec, records, with_glitch(spec)), strict=True):
        assert answer.total_cycles == spec.command(command).cycle_limit
        if answer.frame.status == Status.FAULT:
            assert not any(answer.frame.beats)
            faults += 1
        else:  # The product was not needed: it doubled infinity, or made an entry that no digit picked.
            assert list(answer.frame.beats) == spec.predict(record).beats
    assert faults > strikes * 2 // 3


@pytest.mark.parametrize("options", Ecc.examples, ids=lambda options: str(options["p"]))
def test_the_datasheet_gives_the_cycles_that_the_ports_show(options):
    spec = Ecc(**options)
    records = [{"command": each.name, **each.random_operands(Random(0))} for each in spec.commands]
    for command, answer in zip(spec.commands, answers(spec, records), strict=True):
        assert f"`{command.name}` {answer.total_cycles:,}" in spec.datasheet().timing


@slow
@pytest.mark.parametrize("preset", ["p256", "x25519"])
def test_verify_passes_at_full_size(preset):
    assert verify(Ecc.from_preset(preset), count=4).frames["corner cases"] > 10


@slow
@pytest.mark.parametrize(
    "options",
    [*({"curve": name} for name in ("p384", "p521", "secp256k1", "brainpoolp256r1")), {"lanes": 4}],
    ids=str,
)
def test_the_corner_cases_are_right_at_full_size_in_constant_time(options):
    spec = Ecc(**options)
    for command in spec.commands:
        results = simulate(spec, [{"command": command.name, **case} for case in command.corner_cases()])
        assert {result.total_cycles for result in results} == {command.cycle_limit}


@slow
def test_lanes_is_the_number_of_multipliers():
    assert synthesise(Ecc(lanes=4)).dsp == 4


@slow
def test_the_netlist_signs_rightly_with_both_ports_of_each_dsp48_full():
    """Yosys packs the cells' adders and registers into them, and has done such things wrongly."""
    spec = Ecc(**Ecc.examples[2])
    record = spec.accept({"command": "sign", **spec.command("sign").random_operands(Random(4))})
    [answer] = answers(spec, [record], netlist_of(hardware_of(spec), "xc7").hardware)
    assert list(answer.frame.beats) == spec.predict(record).beats
