# SPDX-License-Identifier: Apache-2.0
"""What the demos of signatures say about hashes, and how they read `--hash`."""

from coprime.output import notice


def hash_name(text: str) -> str:
    """An argparse type that takes `SHA-512/256` for `sha512_256`."""
    return text.lower().replace("sha-", "sha").replace("-", "_").replace("/", "_")


def warn_if_broken(name: str | None) -> None:
    """SHA-1 is taken, since old signatures use it, but never in silence."""
    if name == "sha1":
        notice("warning: SHA-1 is broken: two messages can be made that share one signature")
