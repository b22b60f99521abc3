# SPDX-License-Identifier: Apache-2.0
"""Generating into a folder that git, a link or a later release has had a hand in."""

import json
import os
import signal

import pytest

from coprime import Gfdiv, InputError, Xgcd, generate

FIRST, SECOND = Gfdiv.from_preset("aes"), Xgcd(bits=8)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_windows_line_ends_are_no_edit(tmp_path, mark):
    generate(FIRST, tmp_path / "b")
    for name, data in contents(tmp_path / "b").items():
        (tmp_path / "b" / name).write_bytes(mark + data.replace(b"\n", b"\r\n"))
    generate(SECOND, tmp_path / "b")
    assert contents(tmp_path / "b") == contents(generate(SECOND, tmp_path / "fresh").directory)


@pytest.mark.parametrize("version", [99, "2.0", None])
def test_a_later_releases_bundle_is_left_alone(tmp_path, version):
    generate(FIRST, tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"format": version}))
    before = contents(tmp_path)
    with pytest.raises(InputError, match="upgrade coprime"):
        generate(SECOND, tmp_path)
    assert contents(tmp_path) == before


def test_a_link_to_a_folder_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    for spec in (FIRST, SECOND):
        generate(spec, tmp_path / "link")
        assert (tmp_path / "link").is_symlink()
        assert json.loads((tmp_path / "real" / "manifest.json").read_text())["core"] == spec.core


def test_ctrl_c_among_the_renames_waits_for_the_last(tmp_path, monkeypatch):
    generate(FIRST, tmp_path / "b")
    whole, replace = contents(generate(SECOND, tmp_path / "fresh").directory), os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (replace(*paths), signal.raise_signal(signal.SIGINT)))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            generate(SECOND, tmp_path / "b")
    finally:
        signal.signal(signal.SIGINT, before)
    assert contents(tmp_path / "b") == whole
