# SPDX-License-Identifier: Apache-2.0
"""`--field OURS=THEIRS`: a file's own names for operands and results, and hashes of its messages."""

import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from coprime.errors import InputError, excerpt
from coprime.inputs.hex_fields import as_long_as_stated, hex_bytes
from coprime.inputs.record import Record, field_key

_HASH = r"sha-?(?:1|224|256|384|512(?:[/_-](?:224|256))?)|sha3-(?:224|256|384|512)"
_HASHED = re.compile(rf"({_HASH}|hash|digest)\((.+)\)", re.IGNORECASE)
_HASH_IN_HEADER = re.compile(rf"\b(?:{_HASH})\b", re.IGNORECASE)


@dataclass
class FieldNames:
    """What the flags say."""

    theirs: dict[str, str] = field(default_factory=dict)
    hashes: dict[str, str] = field(default_factory=dict)
    """For `z=sha256(Msg)`, the hash's name. `hash` is the one in the header, and `digest` is none."""

    def digest(self, record: Record, name: str, bits: int) -> int | None:
        """The hash of a record's hex message, cut to its first `bits` bits as FIPS 186 cuts it."""
        if not record.keys_of(name):
            return None
        algorithm = self.hashes[name]
        if algorithm == "hash":
            if not (named := _HASH_IN_HEADER.search(record.section)):
                raise InputError(
                    f"no header above it names a hash; write --field {name}=sha256(...) or the like"
                )
            algorithm = named[0].lower()
        if algorithm == "digest":
            if not (digest := hex_bytes(record.get(name), f"the digest for {name}")):
                return None
        else:
            message = as_long_as_stated(hex_bytes(record.get(name), f"the message for {name}"), record)
            digest = hashlib.new(re.sub(r"[/-]", "_", algorithm.replace("sha-", "sha")), message).digest()
        return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - bits)


def parse_field_names(texts: Iterable[str], known: Collection[str], digests: Collection[str]) -> FieldNames:
    """Read the values of `--field`. `known` holds the names that the core has, `digests` those of hashes."""
    names, spelled = FieldNames(), {field_key(name): name for name in known}
    for text in texts:
        given, _, theirs = (part.strip() for part in text.partition("="))
        if not given or not theirs:
            raise InputError(
                "--field takes OURS=THEIRS: one of the core's names, then the file's name for it"
            )
        if (ours := spelled.get(field_key(given))) is None:
            raise InputError(
                f"--field: the core has no {excerpt(given)}; left of = goes one of {', '.join(known)}"
            )
        if ours in names.theirs:
            raise InputError(f"--field {ours} is given more than once; keep one")
        if ours in digests and (hashed := _HASHED.fullmatch(theirs)):
            names.hashes[ours], theirs = hashed[1].lower(), hashed[2].strip()
        names.theirs[ours] = theirs
    return names
