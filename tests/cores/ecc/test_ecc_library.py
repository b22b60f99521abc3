# SPDX-License-Identifier: Apache-2.0
"""The C library's Ed25519, and its calls on a core of several curves, against OpenSSL."""

from hashlib import sha512
from random import Random

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from coprime import Ecc
from coprime.schemes import eddsa
from tests.bus.machine import c_array, c_main, run_program
from tests.support import vector_path

TLS = Ecc.from_preset("tls")
DER = serialization.Encoding.DER
SEED, MESSAGE = Random(0).randbytes(32), Random(1).randbytes(300)
THEIRS = Ed25519PrivateKey.from_private_bytes(SEED)


def arrays(**strings):
    return "".join(c_array(name, value) for name, value in strings.items())


SIGNED = arrays(
    seed=SEED, message=MESSAGE, key=THEIRS.public_key().public_bytes_raw(), good=THEIRS.sign(MESSAGE)
)


def test_ed25519_makes_keys_signs_and_verifies_whole_or_in_pieces(tmp_path):
    good = THEIRS.sign(MESSAGE)
    others = arrays(
        of_nothing=THEIRS.sign(b""),
        past_the_order=good[:32] + (eddsa.number(good[32:]) + eddsa.ORDER).to_bytes(32, "little"),
        secret_der=THEIRS.private_bytes(DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
        public_der=THEIRS.public_key().public_bytes(DER, serialization.PublicFormat.SubjectPublicKeyInfo),
    )
    body = f"""{SIGNED}{others}
      uint8_t out[300], drawn[32];
      coprime_ed25519_verifying v;
      coprime_ec_key read;
      CHECK(core_ed25519_generate(&device, drawn, 32, out, 32) == CORE_NO_RANDOMNESS);
      CHECK(core_use_random(&device, from_seed, (void *)seed) == CORE_OK);
      CHECK(core_ed25519_generate(&device, drawn, 32, out, 32) == CORE_OK);
      CHECK(!memcmp(drawn, seed, 32) && !memcmp(out, key, 32));

      memcpy(out, message, 300);
      CHECK(core_ed25519_sign(&device, seed, 32, out, 300, out, 64) == CORE_OK && !memcmp(out, good, 64));
      CHECK(core_ed25519_sign(&device, seed, 32, NULL, 0, out, 64) == CORE_OK
          && !memcmp(out, of_nothing, 64));
      CHECK(core_ed25519_verify(&device, key, 32, NULL, 0, of_nothing, 64) == CORE_OK);
      CHECK(core_ed25519_verify(&device, key, 32, message, 299, good, 64) == CORE_BAD_SIGNATURE);
      CHECK(core_ed25519_verify(&device, key, 32, message, 300, past_the_order, 64) == CORE_BAD_SIGNATURE);

      CHECK(core_ed25519_verify_begin(&v, &device, key, 32, good, 64) == CORE_OK);
      for (size_t at = 0, len = 0; at < 300; at += len++) {{
        CHECK(core_ed25519_verify_update(&v, message + at, len) == CORE_OK);
      }}
      CHECK(core_ed25519_verify_finish(&v) == CORE_OK);
      CHECK(core_ed25519_verify_finish(&v) == CORE_WRONG_ORDER);

      /* Whatever went wrong on the way is what finish says. */
      CHECK(core_ed25519_verify_begin(&v, &device, key, 32, good, 63) == CORE_BAD_SIGNATURE);
      CHECK(core_ed25519_verify_update(&v, message, 300) == CORE_BAD_SIGNATURE);
      CHECK(core_ed25519_verify_finish(&v) == CORE_BAD_SIGNATURE);
      CHECK(core_ed25519_verify_begin(&v, &device, key, 32, of_nothing, 64) == CORE_OK);
      CHECK(core_ed25519_verify_update(&v, NULL, 1) == CORE_BAD_LENGTH);
      CHECK(core_ed25519_verify_finish(&v) == CORE_BAD_LENGTH);
      CHECK(core_ed25519_verify(&device, key, 31, NULL, 0, of_nothing, 64) == CORE_BAD_LENGTH);
      CHECK(core_ed25519_verify(&device, key, 32, NULL, 0, NULL, 0) == CORE_BAD_LENGTH);
      CHECK(core_ed25519_sign(&device, good, 64, NULL, 0, out, 64) == CORE_BAD_LENGTH);

      CHECK(core_ec_read_key(&read, secret_der, sizeof secret_der) == CORE_OK
          && read.curve == COPRIME_ED25519);
      CHECK(read.secret.len == 32 && !memcmp(read.secret.data, seed, 32));
      CHECK(core_ec_read_key(&read, public_der, sizeof public_der) == CORE_OK
          && read.curve == COPRIME_ED25519);
      CHECK(read.point.len == 32 && !memcmp(read.point.data, key, 32));
    """
    source = "static int from_seed(void *seed, uint8_t *to, size_t len) { return !memcpy(to, seed, len); }\n"
    run_program(tmp_path, TLS, "wishbone", c_main(body).replace("int main", f"{source}int main"))


@pytest.mark.parametrize("step", [29, pytest.param(1, marks=pytest.mark.slow)])
def test_no_signature_leaves_after_a_bit_of_an_operand_flips_on_the_bus(tmp_path, step):
    """Beside the right signature, any of these would give away the secret."""
    hook = """static int words, wrong_word;
    static void flipping_write(void *context, uint32_t offset, uint32_t value) {
      const int is_data = offset == CORE_REG_DATA_IN || offset == CORE_REG_DATA_LAST;
      machine_write(context, offset, value ^ (is_data && words++ == wrong_word ? 4u : 0u));
    }
    """
    body = f"""{SIGNED} uint8_t out[64] = {{0}};
      CHECK(core_init_with(&device, machine_read, flipping_write, NULL) == CORE_OK);
      for (wrong_word = 1; wrong_word < 2 * (17 + 17 + 41); wrong_word += {step}) {{
        words = 0;
        CHECK(core_ed25519_sign(&device, seed, 32, message, 300, out, 64) != CORE_OK && !out[0] && !out[63]);
      }}
      wrong_word = -1;
      CHECK(core_ed25519_sign(&device, seed, 32, message, 300, out, 64) == CORE_OK && !memcmp(out, good, 64));
      CHECK(core_ed25519_verify(&device, key, 32, message, 300, out, 64) == CORE_OK);
    """
    run_program(tmp_path, TLS, "wishbone", c_main(body).replace("int main", f"{hook}int main"))


def test_one_core_serves_every_curve_of_a_handshake(tmp_path):
    body, digest = "uint8_t out[140]; size_t len;", sha512(MESSAGE).digest()
    for name, curve, size in (("P256", ec.SECP256R1(), 32), ("P384", ec.SECP384R1(), 48)):
        ours, peer = (ec.derive_private_key(k, curve) for k in (3**150, 5**99))
        point, theirs = (
            each.public_key().public_bytes(
                serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
            )
            for each in (ours, peer)
        )
        signature = ours.sign(MESSAGE, ec.ECDSA(hashes.SHA512(), deterministic_signing=True))
        shared, secret = ours.exchange(ec.ECDH(), peer.public_key()), (3**150).to_bytes(size)
        strings = arrays(d=secret, point=point, peer=theirs, shared=shared, digest=digest, good=signature)
        body += f"""{{ {strings}
          const coprime_curve curve = COPRIME_{name};
          len = sizeof out;
          CHECK(core_ecdsa_sign(&device, curve, d, {size}, digest, 64, COPRIME_DER, out, &len) == CORE_OK);
          CHECK(len == sizeof good && !memcmp(out, good, len));
          CHECK(core_ecdsa_verify(&device, curve, point, sizeof point, digest, 64, COPRIME_DER, good,
              len) == CORE_OK);
          CHECK(core_ecdh(&device, curve, d, {size}, peer, sizeof peer, out, {size}) == CORE_OK);
          CHECK(!memcmp(out, shared, {size}));
          CHECK(core_ec_check_point(&device, curve, point, sizeof point) == CORE_OK);
          CHECK(core_base(&device, d, {size}, CORE_CURVE_{name}, out, {size}, out + {size}, {size})
              == CORE_OK);
          CHECK(!memcmp(out, point + 1, 2 * {size}));
          CHECK(core_ec_check_point(&device, COPRIME_P521, point, sizeof point) == CORE_UNSUPPORTED);
          CHECK(core_sign_with_nonce(&device, d, {size}, digest, {size}, digest, {size}, (core_curve)3,
              out, {size},
              out + {size}, {size}) == CORE_BAD_OPERAND);
        }}"""
    public = x25519.X25519PrivateKey.from_private_bytes(SEED).public_key().public_bytes_raw()
    body += f"""{arrays(seed=SEED, public=public)}
      CHECK(core_ec_public_key(&device, COPRIME_X25519, seed, 32, out, 32) == CORE_OK
          && !memcmp(out, public, 32));"""
    run_program(tmp_path, TLS, "wishbone", c_main(body))


@pytest.mark.slow
def test_the_authors_vectors_pass_both_ways_in_c(tmp_path):
    body = "uint8_t out[64];"
    for line in vector_path("published/ed25519-sign.input").read_text().split()[::8]:
        secret, key, message, signed = map(bytes.fromhex, line.split(":")[:4])
        body += f"""{{ {arrays(seed=secret[:32], key=key, both=signed)}
          CHECK(core_ed25519_sign(&device, seed, 32, both + 64, {len(message)}, out, 64) == CORE_OK);
          CHECK(!memcmp(out, both, 64));
          CHECK(core_ed25519_verify(&device, key, 32, both + 64, {len(message)}, both, 64) == CORE_OK); }}"""
    run_program(tmp_path, Ecc.from_preset("ed25519"), "wishbone", c_main(body))
