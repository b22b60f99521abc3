# SPDX-License-Identifier: Apache-2.0
"""Record what a release's manual promises. Run it once, with that release installed.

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
    *(["demo", name] for name in ("ecdh", "ecdsa-sign", "ecdsa-verify", "ml-dsa-verify", "ml-kem")),
    ["run", "rsa", "--bits", "256", "3233", "17", "65"],
    ["cache"],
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
# The members that the manual shows, beside each core's options. A class's subclasses have them too.
MEMBERS = {
    "Spec": "accept commands decode encode from_preset parameters predict target_options "
    "wiping_frame wiping_repeats",
    "Modmul": "latency plan",
    "Rns": "bases key_constants",
    "Bundle": "directory files top",
    "Result": "cycles done_at ok status total_cycles values",
    "Simulator": "run stream",
    "Status": "BAD_FRAME BAD_OPERAND DIVIDE_BY_ZERO FAULT NO_INVERSE OK",
    "Synthesis": "bram18 cells critical_path does_not_fit dsp elut ff fmax_mhz fmax_range_mhz lut tools",
    "Verification": "frames unmodelled",
}
# What the manual imports from inside the package.
INNER_NAMES = {
    "litex": "add_core",
    "cores.rns": "Ring",
    "cores.rns.extensions": "from_residues mixed_radix osbe to_residues",
    "cores.rns.montgomery": "Residues multiply",
    "model.commands": "COMMAND_SLOT Command Command.spec",
    "model.design": "Datasheet Design",
    "model.frames": "Layout Outcome Quantity Slot",
}
DRIVERS = [
    "Ecc p256",
    "Ecc x25519",
    "Gfdiv aes runtime_terms=8",
    "Modmul babybear",
    "NttEngine ml-kem",
    "Polymul ml-kem",
    "Rns rsa1024-lean",
    "Rsa rsa2048",
    "Xgcd inverse256",
    "Xgcd compare1024",
]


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
    """Every attribute that a class or its instances have."""
    own_fields = {each.name for each in fields(cls)} if is_dataclass(cls) else set()
    return {*dir(cls), *getattr(cls, "model_fields", ()), *own_fields}


def documented_members(cls):
    shown = {name for base in cls.__mro__ for name in MEMBERS.get(base.__name__, "").split()}
    return sorted(shown | set(getattr(cls, "model_fields", ())))


def api():
    listing = {}
    for name in coprime.__all__:
        value = getattr(coprime, name)
        listing[name] = parameters_of(value) if inspect.isfunction(value) or name == "Simulator" else None
        for member in documented_members(value) if inspect.isclass(value) else ():
            assert member in members_of(value), (name, member)
            found = getattr(value, member, None)
            is_method = inspect.isfunction(found) or inspect.ismethod(found)
            listing[f"{name}.{member}"] = parameters_of(found) if is_method else None
    return listing


def inner_names():
    return {f"coprime.{module}": names.split() for module, names in INNER_NAMES.items()}


def generated_driver(build, folder):
    """The header of a bundle named `u`, for `CLASS PRESET [OPTION=VALUE...]`."""
    core, preset, *words = build.split()
    spec = getattr(coprime, core).from_preset(preset, **dict(word.split("=") for word in words))
    coprime.generate(spec, folder, "u", bus="apb")
    return Path(folder, "driver", "u.h")


def drivers():
    """Each function's prototype, and the constants but for those that describe the registers."""
    listing = {}
    for build in DRIVERS:
        with TemporaryDirectory() as folder:
            text = re.sub(r"/\*.*?\*/", "", generated_driver(build, folder).read_text(), flags=re.DOTALL)
        text = text[text.index("typedef enum") :]
        listing[build] = {
            "functions": [
                " ".join(each.split()) for each in re.findall(r"^(?!typedef)\w+ u_\w+\([^;]*\)", text, re.M)
            ],
            "constants": re.findall(r"\bU_[A-Z0-9_]+", text),
        }
    return listing


def flags_in(*command):
    return sorted(
        set(re.findall(r"(?:^  |, )(--?[a-z][a-z0-9-]*)", printed(*command, "--help"), re.MULTILINE))
    )


def flags():
    cores = [json.loads(line)["core"] for line in printed("list", "--json").splitlines()]
    commands = [
        ["list"],
        ["bench"],
        ["cache"],
        ["demo", "secure-boot"],
        *(each[:2] for each in JSON_COMMANDS if each[0] == "demo"),
    ]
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


def exchange(spec, ports, beats):
    """The output frame for an input frame on an idle core."""
    ports.run(spec.settling_cycles)
    ports.queue(beats)
    [answer] = ports.drain()
    hexed = " ".join(f"{beat:x}" for beat in answer.frame.beats)
    return {"status": answer.frame.status.label, "out": hexed, "total_cycles": answer.total_cycles}


def frames_of(command, rng):
    """Two corner cases, random operands, a frame that is too long and one that is out of range."""
    drawn = [*itertools.islice(command.corner_cases(), 2), command.random_operands(rng)]
    accepted = [command.accept(each) for each in drawn]
    sent = [(each, list(command.sized(each).encode(each))) for each in accepted]
    out_of_range = [(None, case.beats) for case in itertools.islice(command.port_cases(), 1)]
    return [*sent, (None, [*sent[0][1], 0]), *out_of_range]


def frames():
    builds = {}
    for architecture in (each for core in cores() for each in core.architectures()):
        for i, options in enumerate(architecture.examples[:2]):
            spec, rng = architecture(**options), Random(1)
            sent = [each for command in spec.commands for each in frames_of(command, rng)]
            with Ports(spec) as ports:
                exchanges = [
                    {
                        "operands": operands,
                        "in": " ".join(f"{beat:x}" for beat in beats),
                        **exchange(spec, ports, beats),
                    }
                    for operands, beats in sent
                ]
            build = {"options": options, "ports": ports_of(spec), "exchanges": exchanges}
            builds[f"{architecture.__name__} {i}"] = build
    return builds


if __name__ == "__main__":
    folder = HERE / sys.argv[1]
    folder.mkdir()
    for part in (api, inner_names, drivers, flags, json_fields, presets, architectures, frames):
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part().items())
        (folder / f"{part.__name__}.json").write_text(f"{{\n{lines}\n}}\n")
