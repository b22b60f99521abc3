# SPDX-License-Identifier: Apache-2.0
"""Every command of every architecture from C, through the registers, against plain arithmetic.

The calls are written here from each command's operands and results, not from the driver's own plan.
"""

from itertools import cycle, islice
from random import Random

import pytest

from coprime import Rns, Status
from coprime.checks.drawing import secret_pair
from coprime.checks.wiping import Twins
from coprime.cores.registry import core_class
from coprime.model.frames import NESTING, Outcome
from coprime.sim.ports import Ports
from tests.bus.machine import REGISTER_BUSES, STRICT, c_array, c_integer, c_main, run_program, write_driver
from tests.support import UNSETTLED, architectures, examples, tool

BAD_SIGNATURE, ZERO_RESULT = 21, 22


def flattened(value):
    return [entry for item in value for entry in flattened(item)] if isinstance(value, list) else [value]


def shaped(entries, like):
    """Entries from an iterator, nested as `like` is."""
    return [shaped(entries, item) for item in like] if isinstance(like, list) else next(entries)


def given(command, operands, padding):
    """The declarations and the arguments of a call's operands."""
    declared, passed = "", []
    if "matrix" in operands:
        passed += [str(len(operands["matrix"])), str(len(operands["vector"]))]
    for quantity in command.operands:
        name, value = f"in_{quantity.name}", operands[quantity.name]
        if quantity.name == "poly" and not command.plan.runtime_terms:
            continue
        if quantity.kind == "word":
            passed.append(f"CORE_FORM_{value.upper()}")
            continue
        if NESTING[quantity.kind]:
            declared += c_array(name, flattened(value), "core_coefficient")
        else:
            declared += c_integer(name, value, padding + (value.bit_length() + 7) // 8 or 1)
        passed.append(f"ALL({name})")
    return declared, passed


def exchange(command, operands, turn):
    """A block of C that prints the status, and then each result as a line of numbers."""
    declared, passed = given(command, operands, padding=turn % 3)
    results = [each for each in command.results if each.name != "valid"]
    prefix, wanted = f"core_{command.name}", [f"ALL(out_{each.name})" for each in results]
    for each in results:
        limit = f"CORE_{command.name}_{each.name}".upper()
        if NESTING[each.kind]:
            rows = len(operands.get("matrix", [0]))
            declared += f"core_coefficient out_{each.name}[{limit}_COUNT * {rows}];\n"
        else:
            declared += f"uint8_t out_{each.name}[{limit}_BYTES + {turn % 2}];\n"
    if turn % 2:
        call = f"result = {prefix}({', '.join(['&device', *passed, *wanted])});"
    else:
        key = ["&key"] * isinstance(command.spec, Rns)
        prepare = f"core_key key; CHECK(core_key_init(&key, {passed.pop(0)}) == CORE_OK);" if key else ""
        call = f"""{prepare}
            CHECK(core_irq_enable(&device, 1) == CORE_OK && !machine_sleep(0));
            CHECK({prefix}_start({", ".join(["&device", *key, *passed])}) == CORE_OK);
            CHECK(machine_sleep({command.cycle_limit + 10}) && core_ready(&device));
            result = {prefix}_finish({", ".join(["&device", *key, *wanted])});
            CHECK(!machine_sleep(0) && !core_ready(&device));"""
    printed = "".join(
        f"""for (size_t i = 0; i < sizeof out_{each.name} / sizeof out_{each.name}[0]; i++) {{
            printf("%llu ", (unsigned long long)out_{each.name}[i]); }} puts("");"""
        for each in results
    )
    return f'{{ core_result result; {declared}{call}\nprintf("%d\\n", result); {printed} }}\n'


def outcome_of(command, operands, lines):
    """What `exchange` printed."""
    code, values = int(next(lines)), {}
    expected = command.reference(operands).values
    signed = {slot.name for slot in command.output_layout.slots if slot.kind == "signed"}
    for each in command.results:
        if each.name == "valid":
            values["valid"], code = int(code == 0), 0 if code == BAD_SIGNATURE else code
            continue
        numbers = [*map(int, next(lines).split())]
        assert code == 0 or not any(numbers), "a failed call left data in its result"
        if code == 0 and NESTING[each.kind]:
            values[each.name] = shaped(iter(numbers), expected[each.name])
        else:
            values[each.name] = code == 0 and int.from_bytes(numbers, signed=each.name in signed)
    if command.name == "x25519":
        assert (code == ZERO_RESULT) == (expected["r"] == 0)
        code = 0 if code == ZERO_RESULT else code
    return Outcome(Status(code), values if code == 0 else {})


def drive(folder, spec, bus, corners=6):
    rng, cases = Random(1), []
    for command in spec.commands:
        drawn = [command.random_operands(rng) for _ in range(2)] + list(
            islice(command.corner_cases(), corners)
        )
        cases += [(command.sized(each), each) for each in map(command.accept, drawn)]
    blocks = [exchange(command, operands, turn) for turn, (command, operands) in enumerate(cases)]
    blocks.insert(1, "CHECK(core_wipe(&device) == CORE_OK);")
    lines = iter(run_program(folder, spec, bus, c_main("".join(blocks))).splitlines())
    for command, operands in cases:
        assert command.check(operands, outcome_of(command, operands, lines)) is None


def _pairs():
    """Each architecture on each bus. The default suite has one bus for each, in turn."""
    for (name, architecture), usual in zip(architectures().items(), cycle(REGISTER_BUSES)):
        for i, bus in enumerate([usual, *(each for each in REGISTER_BUSES if each != usual)]):
            options = architecture.examples[i % len(architecture.examples)]
            yield pytest.param(
                architecture(**options), bus, id=f"{name}-{bus}", marks=[pytest.mark.slow] * (i > 0)
            )


@pytest.mark.sample(*UNSETTLED, "divstep-*", "lean-*", "ring-*", "gfdiv-*")
@pytest.mark.parametrize(("spec", "bus"), list(_pairs()))
def test_every_command_gives_the_results_of_plain_arithmetic(tmp_path, spec, bus):
    drive(tmp_path, spec, bus)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("core", "options"),
    [
        ("gfdiv", {"poly": "163,7,6,3,0", "runtime_terms": 40}),
        ("modmul", {"bits": 67, "no_backpressure": True}),
        ("rns", {"arch": "ring", "bits": 200, "op": "mul"}),
        ("rns", {"arch": "lean", "bits": 200, "op": "exp", "timing": "variable"}),
        ("ntt", {"n": 8, "q": 2**64 - 2**32 + 1, "lanes": 2}),
        ("ecc", {"curve": "x25519"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_values_of_many_words(tmp_path, core, options):
    drive(tmp_path, core_class(core)(**options), "wishbone", corners=10)


@pytest.mark.parametrize("spec", examples())
def test_the_driver_is_clean_c_and_cpp(tmp_path, spec):
    source = write_driver(tmp_path, spec)
    for language in (["gcc", "-std=c99", "-ffreestanding"], ["g++", "-x", "c++"]):
        tool(tmp_path, *language, *STRICT, "-Wshadow", "-Wconversion", "-S", source)


@pytest.mark.slow
@pytest.mark.parametrize("spec", examples())
def test_the_optimised_driver_is_clean_and_calls_no_library(tmp_path, spec):
    source = write_driver(tmp_path, spec)
    flags = ["-std=c99", "-ffreestanding", "-fno-stack-protector", "-O2", *STRICT]
    tool(tmp_path, "gcc", *flags, "-c", source)
    symbols = [line.split()[-2] for line in tool(tmp_path, "nm", "core.o").splitlines()]
    assert set(symbols) <= set("TtRr"), "it has a variable, or needs something from outside"


@pytest.mark.parametrize(
    "spec", [each for each in examples(first_only=True) if each.values[0].wiping_repeats > 1]
)
def test_wiping_frames_may_go_one_at_a_time_after_an_abort_as_the_driver_sends_them(spec):
    with Ports(spec) as one, one.twin() as other:
        twins, rng = Twins(spec, one, other), Random(0)
        twins.send([secret_pair(spec.commands[-1], rng) for _ in range(spec.wiping_repeats + 1)])
        twins.settle()
        twins.each(Ports.reset)
        assert twins.differences()
        for _ in range(spec.wiping_repeats):
            twins.send([(spec.wiping_frame(), spec.wiping_frame())])
            twins.settle()
        assert not twins.differences()
