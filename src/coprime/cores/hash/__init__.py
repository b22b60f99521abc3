# SPDX-License-Identifier: Apache-2.0
"""SHA-2, SHA-3 and SHAKE, of a message of any length."""

from coprime.cores.hash.spec import Hash

__all__ = ["Hash"]
