# SPDX-License-Identifier: Apache-2.0
"""A waveform. It shows every operand, so only its owner may read it."""

import shutil
import tempfile
from pathlib import Path

from coprime.errors import InputError, display_path
from coprime.storage import replacing, writing


class Waves:
    """The simulator writes to a file with no name, of which nothing is left however the run is stopped."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with writing(path):  # A bad folder is found now, not after the build.
            if path.is_dir() or path.suffix.lower() == ".fst":
                raise InputError(
                    f"--waves {display_path(path)}: give the name of a VCD file, such as run.vcd"
                )
            is_stream = path.exists() and not path.is_file()
            self._file = tempfile.TemporaryFile(dir=None if is_stream else path.resolve().parent)  # noqa: SIM115
        self.descriptor = self._file.fileno()

    def save(self) -> None:
        """Give the complete waveform its name."""
        with replacing(self.path, private=True) as scratch, writing(self.path):
            self._file.seek(0)
            with scratch.open("wb") as copy:
                shutil.copyfileobj(self._file, copy)

    def close(self) -> None:
        """Free the file that has no name."""
        self._file.close()
