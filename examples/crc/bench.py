# SPDX-License-Identifier: Apache-2.0
"""The core's part of the benchmark."""

from coprime.cores.crc.spec import Crc

from coprime.model.benchmark import Case, Chapter, Headline

CHAPTER = Chapter(
    place=99,
    tables={"Presets": [Case("crc-ethernet", Crc, preset="ethernet", quick=True)]},
    headlines=[Headline("The CRC of a short packet", ("crc-ethernet",))],
)
