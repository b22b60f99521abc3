# SPDX-License-Identifier: Apache-2.0
"""The RSA core's options, sizes and program, without a simulator."""

from functools import reduce
from itertools import combinations, product
from random import Random

import pytest

from coprime import InputError, Rsa, Status
from coprime.cores.rsa import instructions, program, registers
from coprime.cores.rsa.constants import ascent
from coprime.cores.rsa.keys import drawn_key
from coprime.synth import count_multipliers
from tests.cores.rsa.builds import SMALL, size_for
from tests.packages import assert_same_enum, assert_same_format, enum_values

DSPS = ("27x27", "27x18", "25x18", "18x18", "16x16")


def test_the_package_and_the_assembler_agree():
    assert_same_format(instructions.WORD, "cp_rsa_pkg", "instruction_t")
    for enum, name in (
        (instructions.Op, "op"),
        (instructions.Length, "size"),
        (instructions.Span, "span"),
        (instructions.Left, "left"),
        (instructions.Right, "right"),
        (instructions.When, "test"),
        (instructions.Need, "need"),
    ):
        assert_same_enum(enum, "cp_rsa_pkg", f"{name}_e", f"{name.upper()}_")
    codes = {command.name.upper(): command.code for command in SMALL.commands}
    assert codes == enum_values("cp_rsa_pkg", "command_e", "COMMAND_")


def drawn_builds():
    rng = Random(0)
    yield from (Rsa(bits=b, lanes=n, dsp=d) for b, n, d in product((256, 8192), (1, 2, 127, 128), DSPS))
    for _ in range(150):
        yield Rsa(bits=rng.randint(256, 8192), lanes=rng.randint(1, 128), dsp=rng.choice(DSPS))


def test_every_build_has_room_for_its_numbers_and_its_program():
    for spec in drawn_builds():
        plan = spec.plan
        for size in plan.sizes.values():
            r, radix, ceiling = 1 << size.r_bits, 1 << size.digit, 1 << size.ceiling_bits
            factor, largest = r // 4, max(1 << size.bits, ceiling >> size.word)
            assert factor * factor // r + radix * largest <= r // 8
            assert 1 << size.bits <= ceiling and 2 * ceiling <= r // 8 and largest << size.word <= factor
            partial_sum = radix * (factor * radix ** (size.lanes % 2) + largest)
            assert 2 * partial_sum <= 1 << size.word * size.words
            assert size.passes * size.lanes == 2 * size.digits
            assert 3 <= size.words <= plan.full.words
        assert len(program.assemble(plan)) <= 256
        for quarters in (1, 2, 3):
            n = (1 << -(-spec.bits * quarters // 4)) - 1
            assert size_for(plan, n).words <= plan.sizes[instructions.Length(4 - quarters)].words


def test_no_two_registers_of_one_command_overlap():
    for spec in drawn_builds():
        plan, bases = spec.plan, spec.plan.register_file.bases
        beats = spec.command().output_layout.beats
        words = dict.fromkeys(bases, plan.full.words) | {"e": 2 * beats} | dict.fromkeys(registers.RAISED, 1)
        words |= dict.fromkeys(("p", *registers.HALF_TABLE), plan.half.words)
        for table in (registers.HALF_TABLE, registers.FULL_TABLE):
            spans = [(bases[name], words[name]) for name in bases if name not in table]
            assert all(a + n <= b for (a, n), (b, _) in combinations(sorted(spans), 2))
            assert max(map(sum, spans)) <= 1 << plan.register_file.address_bits
        exponent = program.windowed_bits(plan.prime_bits, registers.HALF_WINDOW_BITS)
        assert max(2 * -(-plan.prime_bits // 32), -(-exponent // 16)) <= min(plan.full.words, bases["d"])


@pytest.mark.parametrize("power", [1, 2, 17, 1071, 2159, 8703])
def test_the_way_to_a_power_of_two_ends_there(power):
    way = ascent(SMALL.plan.full, power)
    assert reduce(lambda reached, step: 2 * reached + step, way.corrections, way.doublings) == power


def test_every_instruction_has_even_parity():
    assert {word.bit_count() % 2 for word in SMALL.design().roms["program"].words} == {0}


def test_t_has_32_bits():
    square = {"command": "square", "n": 7, "x": 2}
    assert SMALL.encode(SMALL.accept({**square, "t": 2**32 - 1}))[::19] == [4, 2**32 - 1]
    with pytest.raises(InputError, match=r"operand t is past 2\^32 - 1"):
        SMALL.accept({**square, "t": 2**32})


def test_a_public_only_build_holds_no_secret_routine():
    spec = Rsa.from_preset("rsa2048-verify")
    listing = spec.design().roms["program"].listing
    assert "public:" in listing
    assert not any(f"{routine}:" in listing for routine in ("private", "exp", "prime", "power"))
    assert spec.plan.register_file.address_bits == 9
    with pytest.raises(InputError, match=r"the command must be one of public, square$"):
        spec.accept({"command": "exp", "n": 7, "e": 1, "x": 1})


@pytest.mark.parametrize(("lanes", "dsp", "ports"), [(1, "25x18", (24, 17)), (5, "27x18", (26, 17))])
def test_lanes_is_the_number_of_multipliers_and_they_fill_the_dsp(lanes, dsp, ports):
    assert count_multipliers(Rsa(bits=256, lanes=lanes, dsp=dsp, public_only=True)) == {ports: lanes}


@pytest.mark.parametrize("options", [{"bits": 255}, {"bits": 8193}, {"lanes": 0}, {"lanes": 129}])
def test_options_out_of_range_are_refused(options):
    with pytest.raises(InputError, match=f"--{next(iter(options))} must be at"):
        Rsa(**options)


@pytest.mark.parametrize("name", ["n", "e", "p", "q", "dp", "dq", "qinv", "x"])
def test_only_what_does_not_fit_the_frame_is_refused_and_it_is_not_quoted(name):
    spec, secret = Rsa(bits=256), 0x1234_5678_9ABC
    operands = {"command": "private", **dict.fromkeys(("n", "e", "p", "q", "dp", "dq", "qinv", "x"), 0)}
    room = 256 if name in "nex" else 160
    assert spec.command("private").reference(spec.accept({**operands, name: 2**room - 1})).status != Status.OK
    for value, cause in ((2**room + secret, "longer than"), (-secret, "negative")):
        with pytest.raises(InputError, match=f"^operand {name} is {cause}") as caught:
            spec.accept({**operands, name: value})
        assert not any(text in str(caught.value) for text in (str(value), f"{secret:x}"))


def test_the_header_gives_the_length_of_a_public_exponent_and_never_of_a_secret_one():
    spec, operands = Rsa(bits=256), {"n": 7, "x": 2}
    for e, words in ((0, 1), (2**32 - 1, 1), (2**32, 2), (2**256 - 1, 8)):
        beats = spec.encode(spec.accept({**operands, "e": e}))
        assert (beats[0], len(beats)) == (words << 16 | 1, 17 + words)
        beats = spec.encode(spec.accept({**operands, "e": e, "command": "exp"}))
        assert (beats[0], len(beats)) == (3, 25)


@pytest.mark.parametrize("e", [3, 65537, 2**40 - 1])
@pytest.mark.parametrize("bits", [128, 4112])
def test_drawn_keys_are_sound_and_nearly_as_long_as_asked(bits, e):
    key = drawn_key(Random(1), bits, bits - 16, e)
    assert bits - 16 < key["p"].bit_length() <= bits
    assert bits - 32 < key["q"].bit_length() <= bits - 16
    for factor, d in ((key["p"], key["dp"]), (key["q"], key["dq"])):
        assert d >> bits == 0 and pow(6, d * e, factor) == 6
