# SPDX-License-Identifier: Apache-2.0
"""Joining the C library's files, and a core's own, into the two files of a driver."""

import re
from collections.abc import Iterable
from pathlib import Path

from coprime.errors import InputError

LIBRARY = Path(__file__).parents[2] / "c"

_INCLUDE = re.compile(r'^#include (?:"(?P<own>[\w.]+)"|<std(?:def|int)\.h>)\n\n?', re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_LICENCE = "SPDX-License-Identifier: Apache-2.0"
_PLACEHOLDER = re.compile(r"\b(?:bundle|BUNDLE)_\w+")
_SHARED_NAME = re.compile(r"\b(?:cp\d*|CP\d*|coprime|COPRIME)_\w+")
_ALIAS = re.compile(r"^(?:typedef (\w+) \1;|#define (\w+) \2)\n", re.MULTILINE)
_NAMED_ALIAS = re.compile(
    r"^(?:typedef coprime_(\w+) bundle_\1;|#define BUNDLE_(\w+) COPRIME_\2)$", re.MULTILINE
)


class Joiner:
    """Gives each file once, after the headers that it includes."""

    def __init__(self, folder: Path | None, shared: "Joiner | None" = None) -> None:
        """Where cores share a driver, what is not in `folder` comes from `shared`, once for them all."""
        self._folders = [each for each in (folder, None if shared else LIBRARY) if each]
        self._shared = shared
        self._seen: list[str] = []

    def names_in_use(self) -> set[str]:
        """The identifiers of the library's kind in the files that this very joiner has given."""
        code = "".join(
            _COMMENT.sub("", path.read_text("utf-8")) for path in map(self._path, self._seen) if path
        )
        return {*_PLACEHOLDER.findall(code), *_SHARED_NAME.findall(code)}

    def joined(self, names: Iterable[str]) -> str:
        """Those of these files that have not been given yet."""
        return "".join(self._text(name) for name in names if name not in self._seen)

    def sources_due(self) -> str:
        """The source beside each header that has been given, and so on for the headers that those include."""
        texts = []
        for name in self._seen:  # It grows meanwhile.
            source = name.removesuffix(".h") + ".c"
            if name.endswith(".h") and self._path(source):
                texts.append(self.joined([source]))
        return "".join(texts)

    def _path(self, name: str) -> Path | None:
        return next((folder / name for folder in self._folders if (folder / name).exists()), None)

    def _text(self, name: str) -> str:
        path = self._path(name)
        if not path and self._shared:
            return self._shared.joined([name])
        self._seen.append(name)
        assert path, f"the driver has no {name}"
        text = path.read_text(encoding="utf-8")
        included = self.joined(match["own"] for match in _INCLUDE.finditer(text) if match["own"])
        return f"{included}\n{_INCLUDE.sub('', text).replace(_LICENCE, f'==== {name} ====', 1)}"


def named(texts: Iterable[str], top: str) -> list[str]:
    """The texts with the bundle's name for `bundle_` and `BUNDLE_`, or `InputError` if that makes a clash."""

    def spelled(placeholder: str) -> str:
        return (top if placeholder[0] == "b" else top.upper()) + placeholder[len("bundle") :]

    texts = list(texts)
    whole = "".join(texts)
    # A bundle called coprime needs no aliases, and is the one name under which they clash.
    aliases = {name for match in _NAMED_ALIAS.finditer(whole) for name in _PLACEHOLDER.findall(match[0])}
    own = set(_PLACEHOLDER.findall(whole)) - (aliases if top.lower() == "coprime" else set())
    if clashes := sorted(set(map(spelled, own)) & set(_SHARED_NAME.findall(whole))):
        raise InputError(
            f"--name {top} would give the driver a second {clashes[0]}; choose another, such as my_{top}"
        )
    return [_ALIAS.sub("", _PLACEHOLDER.sub(lambda match: spelled(match[0]), text)) for text in texts]
