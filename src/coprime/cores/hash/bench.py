# SPDX-License-Identifier: Apache-2.0
"""The hash core: a firmware image of 256 KiB on each preset, and what one more block takes."""

from collections.abc import Mapping
from random import Random

from coprime.cores.hash.spec import Hash
from coprime.model.benchmark import OUR_FLOW, Case, Chapter, Headline, Lab, Peer, at_least, at_most, plain_c
from coprime.model.frames import Operands

IMAGE_BYTES = 256 * 1024
_BLOCKS = 32


def _image(spec: Hash, rng: Random) -> Operands:
    return {"message": rng.randbytes(IMAGE_BYTES)}


def _shaken_image(spec: Hash, rng: Random) -> Operands:
    return {"command": "shake128", "length": 32, **_image(spec, rng)}


def _each_block(spec: Hash, lab: Lab, shorter: Operands, longer: Operands) -> float:
    [first], [second] = (lab.simulate(spec, [record]) for record in (shorter, longer))
    return (second.total_cycles - first.total_cycles) / _BLOCKS


def _block_cycles(spec: Hash, lab: Lab) -> Mapping[str, float]:
    """Of the default command."""
    blocks = bytes(_BLOCKS * spec.build_commands()[0].function.block_bytes)
    return {"block_cycles": _each_block(spec, lab, {"message": blocks}, {"message": 2 * blocks})}


def _shake_block_cycles(spec: Hash, lab: Lab) -> Mapping[str, float]:
    """Of SHAKE128's message, and of its digest."""
    count, least = _BLOCKS * 168, {"command": "shake128", "length": 32, "message": b""}
    messages = ({**least, "message": bytes(times * count)} for times in (1, 2))
    lengths = ({**least, "length": times * count} for times in (1, 2))
    return {
        "block_cycles": _each_block(spec, lab, *messages),
        "digest_block_cycles": _each_block(spec, lab, *lengths),
    }


_CASES = [
    Case(
        "sha256",
        Hash,
        preset="sha256",
        route=True,
        samples=1,
        operands=_image,
        probe=_block_cycles,
        goals=(at_most("block_cycles", 72), at_most("lut", 1500), at_least("fmax_mhz", 90)),
        most_driver_cycles=4 * IMAGE_BYTES,
    ),
    Case(
        "sha512",
        Hash,
        preset="sha512",
        route=True,
        samples=1,
        operands=_image,
        probe=_block_cycles,
        goals=(at_most("block_cycles", 90), at_most("lut", 3200)),
    ),
    Case(
        "shake128",
        Hash,
        preset="sha3",
        samples=1,
        operands=_shaken_image,
        probe=_shake_block_cycles,
        goals=(at_most("block_cycles", 70), at_most("digest_block_cycles", 70), at_most("lut", 6000)),
    ),
    Case("sha3-256", Hash, preset="sha3", samples=1, operands=_image, probe=_block_cycles),
    Case("sha256-of-all", Hash, preset="all", samples=1, operands=_image, probe=_block_cycles),
    Case(
        "sha256-short",
        Hash,
        preset="sha256",
        operands=lambda _, rng: {"message": rng.randbytes(32)},
        quick=True,
    ),
]

_PERMUTATION = f"{OUR_FLOW}. Its figures are those of Keccak-f with its state, and of one permutation"

CHAPTER = Chapter(
    place=25,
    tables={"cases": _CASES},
    headlines=(
        Headline(
            "SHA-256 of 256 KiB",
            ("sha256", "sha256-of-all"),
            (
                plain_c("the secure-boot demo's", 22_100_000),
                Peer("secworks sha256", OUR_FLOW, {"lut": 2251, "block_cycles": 66}),
            ),
        ),
        Headline("SHA-256 of 32 bytes", ("sha256-short",)),
        Headline("SHA-512 of 256 KiB", ("sha512",), (Peer("secworks sha512", OUR_FLOW, {"lut": 4357}),)),
        Headline("SHA3-256 of 256 KiB", ("sha3-256",)),
        Headline(
            "SHAKE128 of 256 KiB",
            ("shake128",),
            (Peer("freecores sha3", _PERMUTATION, {"lut": 4663, "block_cycles": 24}),),
        ),
    ),
)
