# SPDX-License-Identifier: Apache-2.0
"""The CRC core that docs/architecture.md adds. Its place would be src/coprime/cores/crc."""

from coprime.cores.crc.spec import Crc

__all__ = ["Crc"]
