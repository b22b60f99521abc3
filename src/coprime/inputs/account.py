# SPDX-License-Identifier: Apache-2.0
"""What became of a file's records and fields, for the line with which `run --input` ends."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from coprime.errors import excerpt, may_be_secret
from coprime.inputs.record import Record

_MOST_CAUSES = 5
_MOST_NAMES = 24


@dataclass
class Account:
    """Counts so far."""

    read: int = 0
    compared: int = 0
    skipped: int = 0
    causes: dict[str, str] = field(default_factory=dict)
    """The first few different reasons for skipping, keyed without their numbers."""
    used: set[str] = field(default_factory=set)
    passed_over: dict[str, None] = field(default_factory=dict)

    def note_fields(self, record: Record, used: Iterable[str]) -> None:
        self.used.update(used)
        for key in (*record.fields, *record.others):
            if key not in self.used and len(self.passed_over) < 4 * _MOST_NAMES:
                self.passed_over[key] = None

    def note_skip(self, where: str, cause: str) -> None:
        self.skipped += 1
        if len(self.causes) < _MOST_CAUSES:
            self.causes.setdefault(re.sub(r"[0-9,]+", "", cause), f"{where}: {cause}")

    def summary(self) -> str:
        """The line with which `run --input` ends."""
        unused = [key for key in self.passed_over if key not in self.used]
        return (
            f"{self.read:,} record{'s' * (self.read != 1)} read, "
            f"{self.compared:,} compared with expected values"
            f"{'' if self.compared else ' (nothing was compared)'}, {self.skipped:,} skipped; "
            f"fields not used: {listed(unused) or 'none'}"
        )


def listed(names: Sequence[str]) -> str:
    """Where a header is missing or a key was pasted, a name may really be a secret."""
    shown = [excerpt(name) if may_be_secret(name) or not name else name for name in names[:_MOST_NAMES]]
    return ", ".join(shown) + (" and more" if len(names) > _MOST_NAMES else "")
