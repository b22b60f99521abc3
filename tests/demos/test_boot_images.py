# SPDX-License-Identifier: Apache-2.0
"""The boot ROM's parsers, on the host under the sanitisers, with imgtool's images and damaged ones."""

import hashlib
import struct
import subprocess
from pathlib import Path
from random import Random

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature, encode_dss_signature

from coprime import InputError
from coprime.demos.secure_boot.rom import FIRMWARE
from coprime.demos.secure_boot.slots import MAX_SLOT_BYTES, detached_slot, mcuboot_slot
from tests.bus.machine import SANITISERS, STRICT
from tests.demos.imgtool_images import BODY, HEADER_BYTES, new_key, signed
from tests.support import tool

PROTECTED = ("--security-counter", 7, "--dependencies", "(1,2.0.0)", "--custom-tlv", "0xa0", "0x0102")


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    """For each input, why a parser refuses it, or its parts."""
    folder = tmp_path_factory.mktemp("reader")
    sources = (Path(__file__).with_name("image_reader.c"), FIRMWARE / "image.c")
    tool(folder, "gcc", "-std=c99", "-Wconversion", *STRICT, *SANITISERS, "-I", FIRMWARE, *sources)

    def parse(parser, inputs):
        cases = b"".join(parser + struct.pack("I", len(data)) + data for data in inputs)
        done = subprocess.run([folder / "a.out"], input=cases, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        lines = done.stdout.decode().splitlines()
        return [parts(line, data) for line, data in zip(lines, inputs, strict=True)]

    def parts(line, data):
        if line.startswith("refused"):
            return line
        numbers = [*map(int, line.split())]
        places = zip(numbers[::2], numbers[1::2], strict=True)
        return [None if start < 0 else data[start : start + size] for start, size in places]

    return parse


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return new_key(tmp_path_factory.mktemp("key"), "ecdsa-p256")


def damaged(rng, data, count):
    """Flipped bits, extreme lengths, cuts, gaps and repeats."""
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at, size = rng.randrange(len(copy) + 1), rng.choice((1, 2, 4))
            near = rng.choice((0, len(data), len(data) - at, 1 << 8 * size - 1)) + rng.randint(-5, 5)
            copy[at : at + rng.choice((0, size, size, size, size, len(data)))] = rng.choice(
                (
                    b"",
                    bytes(byte ^ 1 << rng.randrange(8) for byte in copy[at : at + size]),
                    (near % 256**size).to_bytes(size, "little"),
                    copy[rng.randrange(len(copy) + 1) :][:40],
                )
            )
        yield bytes(copy)


@pytest.mark.parametrize(
    "flags",
    [
        (),
        PROTECTED,
        ("--pad", "--confirm"),
        ("--public-key-format", "full"),
        ("--load-addr", 0x1000),
        ("--pad-sig",),
    ],
    ids=lambda flags: str(flags[0]) if flags else "plain",
)
def test_the_parts_of_imgtools_images_are_found(parsed, key, flags):
    [[covered, signature, digest, full_key, key_hash]] = parsed(b"m", [signed(key, *flags).read_bytes()])
    assert covered[HEADER_BYTES:].startswith(BODY) and digest == hashlib.sha256(covered).digest()
    assert (len(covered) > HEADER_BYTES + len(BODY)) == (flags == PROTECTED)
    public = serialization.load_pem_private_key(key.read_bytes(), None).public_key()
    der = public.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    assert (full_key, key_hash) == ((der, None) if "full" in flags else (None, hashlib.sha256(der).digest()))
    [halves] = parsed(b"h", [signature])
    public.verify(encode_dss_signature(*map(int.from_bytes, halves)), covered, ec.ECDSA(hashes.SHA256()))


def test_each_flaw_is_named(parsed, key):
    image = signed(key, *PROTECTED).read_bytes()
    protected = HEADER_BYTES + len(BODY)
    rest = protected + int.from_bytes(image[10:12], "little")

    def changed(offset, value, size):
        return image[:offset] + value.to_bytes(size, "little") + image[offset + size :]

    def with_records(records):
        return image[: rest + 2] + struct.pack("<H", len(records) + 4) + records

    flaws = {
        changed(0, 0x3DB8F396, 4): "little-endian MCUboot",
        changed(8, 31, 2): "little-endian MCUboot",
        changed(8, 0xFFFF, 2): "outside the flash",
        changed(12, 2**32 - HEADER_BYTES, 4): "outside the flash",  # The sum wraps to 0.
        changed(10, 0, 2): "damaged",
        changed(10, rest - protected + 4, 2): "damaged",
        changed(rest + 2, 0xFFFF, 2): "outside the flash",
        changed(rest + 2, 3, 2): "damaged",
        changed(rest + 6, 0xFFFF, 2): "damaged",
        image[:-1]: "outside the flash",
        with_records(image[rest + 4 :] + image[rest + 4 : rest + 40]): "twice",
        with_records(image[rest + 4 :] + struct.pack("<HHI", 0x50, 4, 99)): "unknown type",
        with_records(image[rest + 4 : rest + 76]): "no signature",
        with_records(image[rest + 40 :]): "damaged",
        signed(key, "--non-bootable").read_bytes(): "not bootable",
        signed(key, "--encrypt", key).read_bytes(): "encrypted",
    }
    for cause, said in zip(flaws.values(), parsed(b"m", list(flaws)), strict=True):
        assert cause in said


@pytest.mark.parametrize("flags", [(), PROTECTED], ids=["plain", "protected"])
def test_no_damage_leads_outside_the_slot_or_goes_unseen(parsed, key, flags):
    image = signed(key, *flags, body=b"body").read_bytes()
    inputs = [*(image[:size] for size in range(len(image))), *damaged(Random(1), image, 20_000)]
    [whole], found = parsed(b"m", [image]), parsed(b"m", inputs)
    assert len({each for each in found if isinstance(each, str)}) >= 7
    assert sum(isinstance(each, list) for each in found) > 1000
    for data, parts in zip(inputs, found, strict=True):
        if parts == whole:  # Then the checks that follow would pass too.
            assert data.startswith(image) or sorted(data[: len(image)]) == sorted(image)


def test_a_detached_slot_is_read_by_its_lengths_alone(parsed):
    inputs = list(damaged(Random(2), detached_slot(b"message", b"signature"), 5000))
    for data, parts in zip(inputs, parsed(b"d", inputs), strict=True):
        first, second = (int.from_bytes(data[start : start + 4], "little") for start in (0, 4))
        if 8 + first + second > len(data):
            assert "outside the flash" in parts
        else:
            assert parts[:2] == [data[8:][:first], data[8 + first :][:second]]


def test_der_is_read_as_strictly_as_by_the_cryptography_package(parsed):
    def expected(data):
        unpadded = data[: 2 + data[1]] if len(data) > 2 and not any(data[2 + data[1] :]) else data
        try:
            return list(decode_dss_signature(unpadded))
        except ValueError:
            return "refused"

    rng, halves = Random(3), (0, 1, 0x7F, 0x80, 2**247 + 5, 2**256 - 1)
    inputs = [each for r in halves for s in halves for each in damaged(rng, encode_dss_signature(r, s), 300)]
    inputs = [each for each in inputs if len(each) < 130]
    found = [each if each == "refused" else [*map(int.from_bytes, each)] for each in parsed(b"h", inputs)]
    assert found == [*map(expected, inputs)] and found.count("refused") < len(found) - 300


def test_intel_hex_reads_as_the_binary_does_however_it_was_saved(tmp_path, key):
    text = signed(key, "--hex-addr", 0x0800_C000, name="signed.hex").read_text()
    covered = signed(key).read_bytes()[: HEADER_BYTES + len(BODY)]
    forms = [(text, "ascii"), (text.replace("\n", "\r\n"), "utf-8-sig"), (f"\n{text.lower()} \n", "utf-16")]
    slots = []
    for form, encoding in forms:
        (tmp_path / "image").write_bytes(form.encode(encoding))
        slots.append(mcuboot_slot(str(tmp_path / "image")))
    assert slots[0].startswith(covered) and len(set(slots)) == 1

    far = ":0100000000FF\n:020000040100F9\n:0100000000FF\n:00000001FF\n"
    for bad, cause in (
        (text.replace("3DB8", "3DB9", 1), "not valid Intel HEX"),
        (far, f"{MAX_SLOT_BYTES:,} bytes"),
    ):
        (tmp_path / "image").write_text(bad)
        with pytest.raises(InputError, match=cause):
            mcuboot_slot(str(tmp_path / "image"))
