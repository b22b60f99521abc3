# SPDX-License-Identifier: Apache-2.0
"""The library's hashes and HMAC against Python's, in software and on the hash core."""

import hashlib
import hmac
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from coprime import Hash, Rsa
from tests.bus.machine import c_array, c_main, run_program
from tests.c.library import ALGORITHMS, Code, Library, room

IN_SOFTWARE = ["sha1", "sha224", "sha256", "sha384", "sha512"]
MESSAGE = Random(1).randbytes(600)


@pytest.fixture(scope="module")
def software(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("software"), Rsa(**Rsa.examples[0]))


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("core"), Hash.from_preset("all"), "rtl")


def expected(name, message, length=200):
    made = hashlib.new(name, message)
    return made.digest(length) if "shake" in name else made.digest()


def in_pieces(library, name, pieces, length):
    hashing, digest = room(), room(length)
    assert library.hash_begin([hashing], [library.device], ALGORITHMS.index(name)) == Code.OK
    assert all(library.hash_update([hashing], piece) == Code.OK for piece in pieces)
    assert library.hash_finish([hashing], digest) == Code.OK
    assert not any(hashing.raw)
    return digest.raw


def check_every_length(library, name):
    block = hashlib.new(name).block_size
    for length in range(3 * block + 1):
        message = MESSAGE[:length]
        right, cut = expected(name, message), length * 7 % (length + 1)
        digest = room(len(right))
        assert library.digest([library.device], ALGORITHMS.index(name), message, digest) == Code.OK
        assert digest.raw == right == in_pieces(library, name, [message[:cut], message[cut:]], len(right))
    if "shake" not in name:
        for key in (MESSAGE[:size] for size in (0, 1, block - 1, block, block + 1, 3 * block)):
            assert library.hmac([library.device], ALGORITHMS.index(name), key, MESSAGE, digest) == Code.OK
            assert digest.raw == hmac.digest(key, MESSAGE, name)


@pytest.mark.parametrize("name", IN_SOFTWARE)
def test_every_length_up_to_three_blocks_in_software(software, name):
    check_every_length(software, name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_length_up_to_three_blocks_on_the_core(core, name):
    before = core.cycles()
    check_every_length(core, name)
    assert (core.cycles() > before) == (name != "sha1")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(IN_SOFTWARE), st.lists(st.binary(max_size=300), max_size=6))
def test_any_pieces_give_the_digest_of_the_whole(software, name, pieces):
    right = expected(name, b"".join(pieces))
    assert in_pieces(software, name, pieces, len(right)) == right


def test_a_failure_lasts_until_finish_and_a_finished_hash_is_over(software):
    hashing, digest, sha256 = room(), room(32), ALGORITHMS.index("sha256")
    assert software.hash_begin([hashing], [None], sha256) == Code.OK
    assert (
        software.hash_update([hashing], [None], 1) == software.hash_update([hashing], b"a") == Code.BAD_LENGTH
    )
    assert software.hash_finish([hashing], digest) == Code.BAD_LENGTH and not any(digest.raw)
    assert (
        software.hash_update([hashing], b"a") == software.hash_finish([hashing], digest) == Code.WRONG_ORDER
    )

    sha3 = ALGORITHMS.index("sha3_256")
    assert software.hash_begin([hashing], [software.device], sha3) == Code.UNSUPPORTED
    assert software.hash_finish([hashing], digest) == Code.UNSUPPORTED
    assert software.digest([None], len(ALGORITHMS), b"", digest) == Code.BAD_OPERAND
    assert software.digest([None], sha256, b"", room(31)) == software.digest([None], sha256, b"", room(33))
    assert software.digest([None], sha256, b"", room(31)) == Code.BAD_LENGTH
    assert software.digest([room()], sha256, b"", digest) == Code.WRONG_HARDWARE
    assert software.digest([None], sha256, [None], 0, digest) == Code.OK
    assert digest.raw == hashlib.sha256().digest()


def test_only_the_whole_right_tag_verifies(software):
    def verdict(tag, algorithm="sha256"):
        hmacing = room()
        software.hmac_begin([hmacing], [None], ALGORITHMS.index(algorithm), b"key")
        software.hmac_update([hmacing], MESSAGE)
        result = software.hmac_verify([hmacing], tag)
        assert not any(hmacing.raw)
        return result

    tag = hmac.digest(b"key", MESSAGE, "sha256")
    assert verdict(tag) == Code.OK
    assert verdict(tag[:-1] + bytes([tag[-1] ^ 1])) == verdict(bytes(32)) == Code.BAD_SIGNATURE
    assert {verdict(each) for each in (b"", tag[:16], tag + bytes(100))} == {Code.BAD_LENGTH}
    assert verdict(tag, "shake_128") == Code.BAD_OPERAND


def test_hashes_take_turns_on_a_core_and_one_that_it_lacks_runs_in_software(tmp_path):
    wanted = "".join(c_array(name, expected(name, MESSAGE)) for name in ("sha224", "sha256", "sha512"))
    body = f"""{c_array("message", MESSAGE)}{wanted}
      const coprime_algorithm algorithms[] = {{COPRIME_SHA224, COPRIME_SHA256, COPRIME_SHA512}};
      const uint8_t *const digests[] = {{sha224, sha256, sha512}};
      coprime_hashing hashings[3];
      uint8_t digest[64];
      for (int i = 0; i < 3; i++) CHECK(core_hash_begin(&hashings[i], &device, algorithms[i]) == CORE_OK);
      for (size_t done = 0; done < sizeof message; done += 75) {{
        for (int i = 0; i < 3; i++) {{
          const unsigned long writes = machine_writes;
          CHECK(core_hash_update(&hashings[i], message + done, 75) == CORE_OK);
          CHECK((machine_writes > writes) == (i < 2));
        }}
      }}
      for (int i = 0; i < 3; i++) {{
        const size_t len = core_digest_length(algorithms[i]);
        CHECK(core_hash_finish(&hashings[i], digest, len) == CORE_OK && !memcmp(digest, digests[i], len));
      }}
      CHECK(core_digest(&device, COPRIME_SHA256, ALL(message), digest, 32) == CORE_OK);
      CHECK(!memcmp(digest, sha256, 32));

      /* Software never stands in for a core that is busy. */
      CHECK(core_sha256_begin(&device) == CORE_OK);
      CHECK(core_digest(&device, COPRIME_SHA256, ALL(message), digest, 32) == CORE_WRONG_ORDER);
    """
    run_program(tmp_path, Hash.from_preset("sha256"), "wishbone", c_main(body))
