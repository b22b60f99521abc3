# SPDX-License-Identifier: Apache-2.0
"""`manifest.json`: what a bundle was made from, and which files coprime wrote."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from coprime.bundle.form import Form
from coprime.model.spec import Spec
from coprime.version import VERSION

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1


def file_hash(data: bytes) -> str:
    """The checksum that a manifest records for a file."""
    return hashlib.sha256(data).hexdigest()


def manifest_text(spec: Spec, top: str, files: Mapping[str, str], form: Form) -> str:
    """The manifest of a bundle whose other files are `files`."""
    manifest = {
        "format": MANIFEST_FORMAT,
        "generator": f"coprime {VERSION}",
        "core": spec.core,
        "top": top,
        "parameters": spec.parameters(),
        "derived": dict(spec.derived_values()),
        "files": {name: file_hash(files[name].encode()) for name in sorted(files)},
    }
    return json.dumps(manifest, indent=2) + "\n"


def recorded_files(folder: Path) -> dict[str, str]:
    """The checksums of what coprime wrote in `folder`, the manifest included; empty if nothing."""
    try:
        data = (folder / MANIFEST).read_bytes()
        manifest = json.loads(data)
        if not manifest["generator"].startswith("coprime "):
            return {}
        listed = {**manifest["files"], MANIFEST: file_hash(data)}
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return {}
    inside = folder.resolve()
    return {name: value for name, value in listed.items() if inside in (folder / name).resolve().parents}
