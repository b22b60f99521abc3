# SPDX-License-Identifier: Apache-2.0
"""Record what a release offers. Run it once, with that release installed, and never change what it wrote.

python -m tests.released.record COMMIT
"""

import inspect
import io
import itertools
import json
import re
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import coprime
from coprime.cli.main import main
from coprime.sim.ports import Ports

HERE = Path(__file__).parent

AES = ["gfdiv", "--preset", "aes"]
JSON_COMMANDS = [
    ["list", "gfdiv"],
    ["generate", *AES, "-o", "FOLDER"],
    ["run", *AES, "1", "0x53"],
    ["run", "xgcd", "--bits", "14", "--word", "8", "--steps", "1", "240", "46"],
    ["verify", *AES, "--count", "1"],
    ["synth", *AES, "--route"],
    ["explore", *AES, "--sweep", "digit=1", "--target", "ecp5", "--max-lut", "5000", "-o", "FOLDER"],
    ["bench", "--only", "lean-256-mul", "-o", "FOLDER"],
    *(["demo", name] for name in ("ecc-keygen", "falcon-verify", "ntru-solve", "rsa-sign", "rsa-verify")),
    ["demo", "timelock", "--modulus", "2^64-59", "--squarings", "4"],
]
CHOICES = {
    "Xgcd": {"bits": [64], "timing": [None, "variable"], "radix": [None, 4], "steps": [None, 2]},
    "Polymul": {
        "n": [16, 32, 64, 701, 2048],
        "q": [97, 3329, 8192, 12289, 8380417, 2013265921],
        "lanes": [None, 3, 16, 64],
        "segments": [None, 3],
        "twiddles": [None, "block"],
    },
    "Rns": {
        "bits": [64],
        "op": ["montmul", "mul", "exp"],
        "extension": [None, "kbe"],
        "moduli": [None, "pseudo-mersenne"],
        "units": [None, 20],
        "window": [None, 2],
    },
}
# These were steps in choosing an architecture, which no page of the manual showed.
NOT_PUBLIC = {"preference", "suits"}


def printed(*arguments):
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        main([folder if word == "FOLDER" else word for word in arguments])
    return out.getvalue()


def parameters_of(function):
    """Each parameter as `name`, `name=default` or `*name`. A `/` follows those that are positional only."""
    words = []
    for each in inspect.signature(function).parameters.values():
        mark = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**", each.KEYWORD_ONLY: "*, "}.get(each.kind, "")
        words.append(mark + each.name + ("" if each.default is each.empty else f"={each.default!r}"))
    return words


def members_of(cls):
    """What coprime's own classes, as against their libraries' bases, give a class."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("coprime")]
    names = {name for base in own for name in vars(base)} | set(getattr(cls, "model_fields", ()))
    names |= {each.name for each in fields(cls)} if is_dataclass(cls) else set()
    return sorted(name for name in names - NOT_PUBLIC if not name.startswith(("_", "model_")))


def api():
    listing = {}
    for name in coprime.__all__:
        value = getattr(coprime, name)
        listing[name] = parameters_of(value) if inspect.isfunction(value) or name == "Simulator" else None
        for member in members_of(value) if inspect.isclass(value) else ():
            found = getattr(value, member, None)
            is_method = inspect.isfunction(found) or inspect.ismethod(found)
            listing[f"{name}.{member}"] = parameters_of(found) if is_method else None
    return listing


def flags_in(*command):
    return sorted(
        set(re.findall(r"(?:^  |, )(--?[a-z][a-z0-9-]*)", printed(*command, "--help"), re.MULTILINE))
    )


def flags():
    cores = [json.loads(line)["core"] for line in printed("list", "--json").splitlines()]
    commands = [["list"], ["bench"], *(each[:2] for each in JSON_COMMANDS if each[0] == "demo")]
    commands += [[name, core] for name in ("generate", "run", "verify", "synth", "explore") for core in cores]
    return {" ".join(command): flags_in(*command) for command in commands}


def fields_in(*command):
    """Each field's name, with its type unless it may be null."""
    lines = [json.loads(line) for line in printed(*command, "--json").splitlines()]
    return {
        name: None if value is None else type(value).__name__
        for line in lines
        for name, value in line.items()
    }


def json_fields():
    return {" ".join(command): fields_in(*command) for command in JSON_COMMANDS}


def cores():
    classes = (getattr(coprime, name) for name in coprime.__all__)
    specs = [each for each in classes if inspect.isclass(each) and issubclass(each, coprime.Spec)]
    return [
        each
        for each in specs
        if hasattr(each, "core") and not any(hasattr(b, "core") for b in each.__bases__)
    ]


def presets():
    return {
        f"{core.__name__} {name}": core.from_preset(name).parameters()
        for core in cores()
        for name in core.all_presets()
    }


def architectures():
    chosen = {}
    for core, values in CHOICES.items():
        for combination in itertools.product(*values.values()):
            options = {name: value for name, value in zip(values, combination, strict=True) if value}
            with suppress(coprime.InputError):
                words = " ".join(f"{name}={value}" for name, value in options.items())
                chosen[f"{core} {words}"] = getattr(coprime, core)(**options).arch
    return chosen


def ports_of(spec):
    with TemporaryDirectory() as folder:
        top = coprime.generate(spec, folder).top
        text = Path(folder, "rtl", f"{top}.sv").read_text()
    return [
        " ".join(filter(None, port))
        for port in re.findall(r"(input|output) +[a-z ]*logic (?:(\[\d+:0\]) )?(\w+)", text)
    ]


def exchange(ports, beats):
    """The output frame for an input frame on an idle core."""
    ports.run(8)
    ports.queue(beats)
    [answer] = ports.drain()
    hexed = " ".join(f"{beat:x}" for beat in answer.frame.beats)
    return {"status": answer.frame.status.label, "out": hexed, "total_cycles": answer.total_cycles}


def frames():
    builds = {}
    for architecture in (each for core in cores() for each in core.architectures()):
        for i, options in enumerate(architecture.examples[:2]):
            spec, rng = architecture(**options), Random(1)
            drawn = [*itertools.islice(spec.command().corner_cases(), 2), spec.command().random_operands(rng)]
            sent = [(each, list(spec.encode(spec.accept(each)))) for each in drawn]
            sent += [
                (None, [*sent[0][1], 0]),
                *((None, case.beats) for case in itertools.islice(spec.command().port_cases(), 1)),
            ]
            with Ports(spec) as ports:
                exchanges = [
                    {
                        "operands": operands,
                        "in": " ".join(f"{beat:x}" for beat in beats),
                        **exchange(ports, beats),
                    }
                    for operands, beats in sent
                ]
            build = {"options": options, "ports": ports_of(spec), "exchanges": exchanges}
            builds[f"{architecture.__name__} {i}"] = build
    return builds


if __name__ == "__main__":
    folder = HERE / sys.argv[1]
    folder.mkdir()
    for part in (api, flags, json_fields, presets, architectures, frames):
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part().items())
        (folder / f"{part.__name__}.json").write_text(f"{{\n{lines}\n}}\n")
