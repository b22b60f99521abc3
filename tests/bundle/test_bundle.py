# SPDX-License-Identifier: Apache-2.0
"""A bundle is reproducible, appears whole, and respects the user's files."""

import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from coprime import Gfdiv, InputError, Xgcd, generate
from coprime.bundle import hardware_of
from tests.support import UNSETTLED, examples, run_cli

AES = Gfdiv.from_preset("aes")
OTHER = Xgcd(arch="felix", bits=16, word=8)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.sample(*UNSETTLED, "modmul-0")
@pytest.mark.parametrize("spec", examples(first_only=True))
def test_its_manifest_makes_the_same_bytes_in_another_process(tmp_path, spec):
    first = generate(spec, tmp_path / "first", "mine")
    again = [
        "generate",
        spec.core,
        "--config",
        first.directory / "manifest.json",
        "-o",
        tmp_path / "é b" / "again",
    ]
    subprocess.run(
        [sys.executable, "-m", "coprime", *again], check=True, env={**os.environ, "PYTHONHASHSEED": "9"}
    )
    made = contents(first.directory)
    assert made == contents(tmp_path / "é b" / "again")
    assert (
        set(made)
        == set(first.files)
        > {"files.f", "tb.f", "mine.core", "vivado.tcl", "quartus.tcl", "datasheet.md"}
    )
    manifest = json.loads(made["manifest.json"])
    assert (manifest["format"], manifest["top"], manifest["parameters"]) == (1, "mine", spec.parameters())


def test_simulation_and_synthesis_read_the_bundles_own_files(tmp_path):
    generate(AES, tmp_path)
    listed = (tmp_path / "files.f").read_text().split()
    assert [(path, (tmp_path / path).read_text()) for path in listed] == list(
        hardware_of(AES).sources.items()
    )


def test_a_new_bundle_replaces_the_old_and_leaves_other_files(tmp_path):
    generate(AES, tmp_path / "b")
    (tmp_path / "b" / "rtl" / "mine.sv").write_bytes(b"mine")
    generate(OTHER, tmp_path / "b")
    generate(OTHER, tmp_path / "fresh")
    assert contents(tmp_path / "b") == contents(tmp_path / "fresh") | {"rtl/mine.sv": b"mine"}


@pytest.mark.parametrize("name", ["files.f", "manifest.json", "rtl"])
def test_it_never_overwrites_a_file_that_it_did_not_write(tmp_path, name):
    (tmp_path / name).write_bytes(b"{}")
    with pytest.raises(InputError, match="not written by coprime"):
        generate(AES, tmp_path)
    assert contents(tmp_path) == {name: b"{}"}


def test_it_never_overwrites_a_users_edit(tmp_path):
    generate(AES, tmp_path)
    (tmp_path / "datasheet.md").write_text("my notes")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="was changed after coprime wrote it"):
        generate(OTHER, tmp_path)
    assert contents(tmp_path) == before


def test_a_manifest_cannot_claim_files_outside_its_folder(tmp_path):
    generate(AES, tmp_path / "b")
    manifest = json.loads((tmp_path / "b" / "manifest.json").read_text())
    (tmp_path / "outside").write_text("tb/tb.sv\n")
    manifest["files"]["../outside"] = manifest["files"]["tb.f"]
    (tmp_path / "b" / "manifest.json").write_text(json.dumps(manifest))
    generate(OTHER, tmp_path / "b")
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("has_earlier", [False, True])
def test_a_full_disk_leaves_nothing_half_written(tmp_path, monkeypatch, has_earlier):
    if has_earlier:
        generate(OTHER, tmp_path / "b")
    before, write = contents(tmp_path), Path.write_bytes

    def fill_up(path, data):
        if path.name == "datasheet.md":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    done = run_cli("generate", "gfdiv", "-o", tmp_path / "b")
    assert done.status == 2 and "No space left" in done.err
    assert contents(tmp_path) == before
    assert (tmp_path / "b").exists() == has_earlier


def test_runs_at_once_leave_one_whole_bundle(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda spec: generate(spec, tmp_path / "b"), [AES, OTHER] * 4))
    whole = [contents(generate(spec, tmp_path / spec.core).directory) for spec in (AES, OTHER)]
    assert contents(tmp_path / "b") in whole


@pytest.mark.parametrize(
    "name", ["", "2x", "a-b", "a b", "../x", "x\n", "é", "a$b", "module", "logic", "tb", "x" * 99]
)
def test_the_name_must_be_a_legal_identifier_and_no_keyword(tmp_path, name):
    with pytest.raises(InputError, match="--name"):
        generate(AES, tmp_path / "b", name)
    assert not list(tmp_path.iterdir())
