# SPDX-License-Identifier: Apache-2.0
"""`--config`: options from a TOML file or from a bundle's manifest."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coprime.bundle import Form
from coprime.cores.registry import core_class
from coprime.errors import InputError, excerpt, located
from coprime.inputs.json_records import DECODER, without_notes
from coprime.inputs.text import display_name, read_text
from coprime.output import notice

CONFIG_FORMAT = 1
_MOST_CHARACTERS = 1 << 18
_MOST_KEY_PARTS = 16
_POLY_AS_MASK = re.compile(r"^[^#\n]*\bpoly\W{0,64}=\s{0,64}0[xob]", re.IGNORECASE | re.MULTILINE)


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
        fields = _normalised(_parse(without_notes(text)))
        if not fields:
            raise InputError("it holds no options")
        version = fields.pop("format", CONFIG_FORMAT)
        if version not in (CONFIG_FORMAT, str(CONFIG_FORMAT)):
            raise InputError(f"format {excerpt(version)} is not known to this release; upgrade coprime")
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
        poly = fields.get("poly")
        if type(poly) is int and poly.bit_length() < 64 and not _POLY_AS_MASK.search(text):
            fields["poly"] = str(poly)  # Decimal digits are as ambiguous here as after --poly.
        preset = _text(fields.pop("preset", None), "preset")
        return Config(fields, preset, top, form, core, target)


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
