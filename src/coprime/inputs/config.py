# SPDX-License-Identifier: Apache-2.0
"""`--config`: options from a TOML file or from a bundle's manifest."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coprime.bundle import Form
from coprime.cores.registry import CORES, core_class
from coprime.cores.system.spec import MOST_CORES, System
from coprime.errors import InputError, excerpt, located
from coprime.inputs.json_records import DECODER, without_notes
from coprime.inputs.text import display_name, read_text
from coprime.model.spec import Spec
from coprime.output import notice

CONFIG_FORMAT = 1
_MOST_CHARACTERS = 1 << 18
_MOST_KEY_PARTS = 16
_POLY_AS_MASK = re.compile(
    r"^[^#\n]*\bpoly\W{0,64}=\s{0,64}(0x[\da-f]+(?:_[\da-f]+)*|0o[0-7]+(?:_[0-7]+)*|0b[01]+(?:_[01]+)*)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Config:
    """What a file says."""

    options: dict[str, Any]
    preset: str | None = None
    top: str | None = None
    form: Form = field(default_factory=Form)
    core: str | None = None
    """The core that it names, if it names one."""
    target: str | None = None
    """The FPGA family that a bundle was fitted to."""


def read_config(path: str | Path, *cores: str) -> Config:
    """Read a config for one of `cores`. In TOML the options stand at the top or in a table named after it."""
    text = read_text(path, _MOST_CHARACTERS)
    with located(display_name(path)):
        fields = _versioned(text)
        if "cores" in fields and "core" not in fields:
            fields["core"] = System.core
        named = fields.pop("core", next((each for each in cores if each in fields), None))
        core = None if named is None else str(named).strip().lower()
        if core not in (None, *cores):
            raise InputError(f"it describes the core {excerpt(str(named))}, not {' or '.join(cores)}")
        top = _text(fields.pop("top", None), "top")
        form, target = Form(), None
        if "parameters" in fields:
            form, target = _form(fields.get("form", {})), _text(fields.get("target"), "target")
            fields = dict(core_class(core or cores[0]).migrated(_normalised(fields["parameters"])))
        elif core and core in fields:
            table = _normalised(fields.pop(core))
            for name in [name for name in table if fields.get(name, table[name]) != table[name]]:
                notice(f"{display_name(path)}: {excerpt(name)} at the top overrides the one under [{core}]")
            fields = table | fields
        preset = _text(fields.pop("preset", None), "preset")
        return Config(_with_plain_poly(fields, text), preset, top, form, core, target)


def read_system_config(path: str | Path) -> Config:
    """Read a system's config or manifest. Its `options` are its cores, by their names."""
    text = read_text(path, _MOST_CHARACTERS)
    with located(display_name(path)):
        fields = _versioned(text)
        if (named := str(fields.pop("core", System.core)).strip().lower()) != System.core:
            raise InputError(f"it describes the core {excerpt(named)}, not a system")
        top, target = (_text(fields.pop(name, None), name) for name in ("top", "target"))
        if is_manifest := "parameters" in fields:
            form, fields = _form(fields.get("form", {})), _normalised(fields["parameters"])
        else:
            form = _form({name: fields.pop(name) for name in ("bus", "verilog") if name in fields})
        preset, tables = _text(fields.pop("preset", None), "preset"), fields.pop("cores", {})
        if fields or not isinstance(tables, dict):
            cause = f"a system has no {excerpt(next(iter(fields)))}" if fields else "cores must hold tables"
            raise InputError(f"{cause}; put each core's options under a heading such as [cores.ecc]")
        if len(tables) > MOST_CORES:
            raise InputError(f"a system holds up to {MOST_CORES} cores, not {len(tables)}")
        cores = {}
        for name, table in _normalised(tables).items():
            with located(f"core {excerpt(name)}"):
                cores[name] = _member(name, _with_plain_poly(_normalised(table), text), is_manifest)
        return Config(cores, preset, top, form, System.core, target)


def _member(name: str, options: dict[str, Any], is_stored: bool) -> Spec:
    """One core of a system. Its kind is `core`, or else its name."""
    if "core" not in options and name not in CORES:
        raise InputError(f'say which kind it is, as in core = "ecc"; the kinds are {", ".join(CORES)}')
    core = core_class(str(options.pop("core", name)).strip().lower())
    preset = _text(options.pop("preset", None), "preset")
    return core.layered(
        {} if preset is None else core.preset_options(preset),
        core.migrated(options) if is_stored else options,
    )


def _versioned(text: str) -> dict[str, Any]:
    """A file's fields, less its format."""
    fields = _normalised(_parse(without_notes(text)))
    if not fields:
        raise InputError("it holds no options")
    version = fields.pop("format", CONFIG_FORMAT)
    if version not in (CONFIG_FORMAT, str(CONFIG_FORMAT)):
        raise InputError(f"format {excerpt(version)} is not known to this release; upgrade coprime")
    return fields


def _with_plain_poly(options: dict[str, Any], text: str) -> dict[str, Any]:
    """Decimal digits are as ambiguous in a file as after --poly. `text` is the whole file's."""
    poly = options.get("poly")
    if type(poly) is not int or poly.bit_length() >= 64:
        return options
    masks = {int(each, 0) for each in _POLY_AS_MASK.findall(text)}
    return options if poly in masks else options | {"poly": str(poly)}


def _parse(text: str) -> object:
    is_json = text.lstrip().startswith("{")
    try:
        if is_json:
            return DECODER.decode(text)
        # tomllib takes time quadratic in the length of a dotted key.
        if any(line.partition("#")[0].count(".") > _MOST_KEY_PARTS for line in text.splitlines()):
            raise RecursionError
        return tomllib.loads(text.replace("0X", "0x").replace("\xa0", " "))
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON at line {error.lineno} ({error.msg.lower()})") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'not valid TOML: {error}; write lines such as bits = 256 or timing = "constant"'
        ) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a decimal number is too long for TOML; put it in quotes") from None


def _normalised(table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError("the options must be a table of names and values")
    fields = {key.strip().lstrip("-").lower().replace("-", "_"): value for key, value in table.items()}
    if len(fields) < len(table):
        raise InputError("an option is given more than once; keep one")
    return fields


def _form(table: object) -> Form:
    """A manifest's form. The bus and its width are checked where they are used."""
    if not isinstance(table, dict) or not isinstance(verilog := table.get("verilog", False), bool):
        raise InputError("form must be a table, and its verilog true or false")
    return Form(verilog=verilog, bus=_text(table.get("bus"), "bus"), bus_width=table.get("bus_width"))


def _text(value: object, name: str) -> str | None:
    if value is not None and not isinstance(value, str):
        raise InputError(f"{name} must be text in quotes")
    return value
