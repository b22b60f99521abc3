# SPDX-License-Identifier: Apache-2.0
"""The program's own checks, the cycles that the datasheet gives, and the presets at full size."""

from random import Random

import pytest

from coprime import Ecc, Status, simulate, synthesise, verify
from coprime.bundle import hardware_of
from coprime.synth.netlist import netlist_of
from tests.cores.ecc.programs import answers
from tests.support import planted

slow = pytest.mark.slow


def with_glitch(spec):
    """The residues are not checked, and one product is wrong: the m-th of the i-th command, m = 29 i + 30."""
    deaf = planted(hardware_of(spec), "cp_ecc", "doubt_q <= !clear &&", "doubt_q <= 1'b0 &&")
    return planted(
        deaf,
        "cp_ecc_alu",
        "    else left_q <= taking ? low : a;",
        """    else left_q <= taking ? low ^ CHUNK_BITS'(strikes) : a;
        end
        int frames = 0, products = 0;
        logic strikes;
        assign strikes = chunk1 == '0 && products == 29 * frames + 30;
        always_ff @(posedge clk) begin
          if (clear && products > 20) frames <= frames + 1;
          if (clear) products <= 0;
          else if (taking && chunk1 == '0) products <= products + 1;""",
    )


@pytest.mark.parametrize("command", ["base", "mul", "sign"])
def test_the_program_catches_a_wrong_product_that_the_residues_let_pass(command):
    """As a glitch of several bits may be. These fall throughout the command."""
    spec, rng = Ecc(**Ecc.examples[2]), Random(2)
    strikes = {"base": 5, "mul": 16, "sign": 7}[command]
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
        else:  # The product was not needed: it made an entry that no digit picked.
            assert list(answer.frame.beats) == spec.predict(record).beats
    assert faults > strikes * 2 // 3


@pytest.mark.parametrize("options", Ecc.examples, ids=lambda options: str(options["p"]))
def test_the_datasheet_gives_the_cycles_that_the_ports_show(options):
    spec = Ecc(**options)
    records = [{"command": each.name, **each.random_operands(Random(0))} for each in spec.commands]
    for command, answer in zip(spec.commands, answers(spec, records), strict=True):
        assert f"`{command.name}` {answer.total_cycles:,}" in spec.datasheet().timing


@slow
@pytest.mark.parametrize("preset", ["p256", "x25519", "ed25519"])
def test_verify_passes_at_full_size(preset):
    assert verify(Ecc.from_preset(preset), count=4).frames["corner cases"] > 10


@slow
@pytest.mark.parametrize(
    "options",
    [
        *({"curve": name} for name in ("p384", "p521", "secp256k1", "brainpoolp256r1")),
        {"lanes": 4},
        {"curve": "ed25519", "lanes": 12, "dsp": "18x18"},
        {"curve": "x25519", "dsp": "18x18"},
    ],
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
