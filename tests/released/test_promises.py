# SPDX-License-Identifier: Apache-2.0
"""What any release offered still works. `record.py` wrote the listings, one folder for each release."""

import json
import re
from functools import reduce
from importlib import import_module

import pytest

import coprime
from coprime import Divstep, Xgcd
from coprime.sim.ports import Ports
from tests.released import record
from tests.support import run_cli, tool

QUICK_JSON = (
    "list",
    "generate",
    "run",
    "verify",
    "synth",
    "explore",
    "demo ecc-keygen",
    "demo falcon-verify",
)


def released(part):
    """The entries of one listing, from every release."""
    paths = sorted(record.HERE.glob(f"*/{part}.json"))
    assert paths
    return [entry for path in paths for entry in json.loads(path.read_text()).items()]


def each(part, is_slow=lambda _: False):
    distinct = {json.dumps(entry): entry for entry in released(part)}.values()
    cases = [
        pytest.param(key, value, id=key, marks=[pytest.mark.slow] * is_slow(key)) for key, value in distinct
    ]
    return pytest.mark.parametrize(("key", "value"), cases)


def test_every_name_is_there_and_takes_the_same_arguments():
    for path, parameters in released("api"):
        name, _, member = path.partition(".")
        assert name in coprime.__all__
        assert not member or member in record.members_of(getattr(coprime, name)), path
        if parameters is not None:
            now = record.parameters_of(reduce(getattr, path.split("."), coprime))
            positional = [word for word in parameters if not word.startswith("*")]
            assert now[: len(positional)] == positional and set(parameters) <= set(now), path
            assert all(
                "=" in word or word.startswith(("**", "*args")) for word in set(now) - set(parameters)
            ), path


def test_every_name_that_the_manual_imports_from_inside_is_there():
    for module, names in released("inner_names"):
        for name in names:
            assert reduce(getattr, name.split("."), import_module(module))


@each("drivers")
def test_every_c_function_is_there_with_its_type_and_every_constant(key, value, tmp_path):
    lines = [f'#include "{record.generated_driver(key, tmp_path)}"']
    for i, prototype in enumerate(value["functions"]):
        name = re.search(r"(\w+)\(", prototype)[1]
        now = re.sub(r"^u_sign", "u_sign_with_nonce", name)
        lines.append(f"{prototype.replace(f'{name}(', f'(*pointer{i})(')} = {now};")
    lines.append(f"const unsigned long constants[] = {{{', '.join(value['constants'])}}};")
    (tmp_path / "program.c").write_text("\n".join(lines))
    tool(tmp_path, "cc", "-std=c99", "-Werror", "-fsyntax-only", "program.c")


def test_every_flag_is_there():
    for command, flags in released("flags"):
        assert flags and set(flags) <= set(record.flags_in(*command.split())), command


@each("json_fields", is_slow=lambda command: not command.startswith(QUICK_JSON))
def test_every_json_field_is_there_with_its_type(key, value):
    now = record.fields_in(*key.split())
    assert value and value.keys() <= now.keys()
    assert {name: now[name] for name in value if value[name]} == {
        name: kind for name, kind in value.items() if kind
    }


def test_every_preset_means_what_it_did():
    for key, parameters in released("presets"):
        core, name = key.split()
        assert parameters.items() <= getattr(coprime, core).from_preset(name).parameters().items(), key


def test_given_options_choose_the_same_architecture():
    for key, arch in released("architectures"):
        core, *words = key.split()
        assert getattr(coprime, core)(**dict(word.split("=") for word in words)).arch == arch, key


def test_a_users_subclass_is_itself_and_changes_no_default():
    class Mine(Divstep):
        pass

    assert type(Mine(bits=64)) is type(Mine.from_preset("inverse256")) is Mine
    assert type(Xgcd(bits=64)) is Divstep


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (
            "polymul --preset ml-kem --lanes 3",
            "using --arch scope1: the faster ntt needs --lanes to be a power of two",
        ),
        ("polymul --preset ml-kem --segments 3", "using --arch scope1"),
        ("rns --bits 64 --op montmul --window 4", "using --arch lean"),
        ("rns --bits 64 --extension kbe", "using --arch ring"),
        ("xgcd --bits 64 --radix 4", "using --arch felix"),
        ("polymul --preset ml-kem --lanes 2", None),
        ("polymul --preset ml-kem --lanes 3 --arch scope1", None),
        ("polymul --preset saber", None),
    ],
)
def test_a_choice_that_an_option_has_pushed_is_told(tmp_path, options, told):
    done = run_cli("generate", *options.split(), "-o", tmp_path)
    assert done.status == 0
    assert told in done.err if told else done.err == ""


@pytest.mark.sample("* 0")
@each("frames")
def test_ports_and_frames_are_the_same(key, value):
    spec = getattr(coprime, key.split()[0])(**value["options"])
    assert record.ports_of(spec) == value["ports"]
    # Lean checks constants that it once trusted, ecc has other formulas, and rsa takes fewer cycles.
    timed = not key.startswith(("Lean", "Ecc", "Rsa"))
    with Ports(spec) as ports:
        for stored in value["exchanges"]:
            beats = [int(word, 16) for word in stored["in"].split()]
            assert stored["operands"] is None or list(spec.encode(spec.accept(stored["operands"]))) == beats
            now = record.exchange(spec, ports, beats)
            assert (now["status"], now["out"]) == (stored["status"], stored["out"])
            assert not timed or now["total_cycles"] == stored["total_cycles"]
