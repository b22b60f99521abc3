/* SPDX-License-Identifier: Apache-2.0
 *
 * Ed25519: the hashes of RFC 8032, sections 5.1.5 to 5.1.7, between the steps that a core does.
 */
#include "eddsa.h"

#include "integers.h"
#include "units.h"

enum { CP_HALF = 32, CP_WHOLE = 64 }; /* Of a SHA-512 digest, and of a signature */

/* SHA-512 of `head` and then the message. */
static coprime_result cp_eddsa_hash(coprime_device *device, const uint8_t *head, size_t head_len,
    const uint8_t *message, size_t message_len, uint8_t *digest) {
  coprime_hashing hashing;
  coprime_result result = bundle_hash_begin(&hashing, device, COPRIME_SHA512);
  if (result == COPRIME_OK) result = bundle_hash_update(&hashing, head, head_len);
  if (result == COPRIME_OK) result = bundle_hash_update(&hashing, message, message_len);
  const coprime_result finished = bundle_hash_finish(&hashing, digest, CP_WHOLE);
  return result == COPRIME_OK ? finished : result;
}

/* Section 5.1.5. `secrets` gets the clamped scalar, and then the prefix. */
static coprime_result cp_eddsa_expand(coprime_device *device, const cp_unit *unit, const uint8_t *seed,
    uint8_t *secrets, uint8_t *key) {
  uint8_t scalar[CP_WHOLE];

  coprime_result result = cp_eddsa_hash(device, seed, CP_HALF, NULL, 0, secrets);
  if (result != COPRIME_OK) return result;
  secrets[0] &= 0xf8u;
  secrets[CP_HALF - 1] = (uint8_t)((secrets[CP_HALF - 1] & 0x7fu) | 0x40u);
  cp_copy(scalar, secrets, CP_HALF);
  cp_clear(scalar + CP_HALF, CP_HALF);
  result = ((const cp_edwards *)unit->calls)->base(unit->device, scalar, key);
  cp_clear(scalar, CP_HALF);
  return result;
}

coprime_result bundle_ed25519_public_key(coprime_device *device, const uint8_t *seed, size_t seed_len,
    uint8_t *key, size_t key_len) {
  uint8_t secrets[CP_WHOLE];
  cp_unit unit;

  if (!seed || seed_len != CP_HALF || !key || key_len != CP_HALF) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_find(device, CP_EDWARDS, COPRIME_ED25519, &unit);
  if (result == COPRIME_OK) result = cp_eddsa_expand(device, &unit, seed, secrets, key);
  cp_clear(secrets, sizeof secrets);
  return result;
}

coprime_result bundle_ed25519_generate(coprime_device *device, uint8_t *seed, size_t seed_len, uint8_t *key,
    size_t key_len) {
  if (!device || !seed || seed_len != CP_HALF) return COPRIME_BAD_LENGTH;
  if (!device->core) return COPRIME_WRONG_HARDWARE;
  coprime_result result = cp_draw(device, seed, seed_len);
  if (result == COPRIME_OK) result = bundle_ed25519_public_key(device, seed, seed_len, key, key_len);
  if (result != COPRIME_OK) cp_clear(seed, seed_len);
  return result;
}

/* Section 5.1.6. The second half of `signature` holds the public key until S takes its place. */
static coprime_result cp_eddsa_sign_once(coprime_device *device, const cp_unit *unit, const uint8_t *seed,
    const uint8_t *message, size_t message_len, uint8_t *signature) {
  const cp_edwards *const core = (const cp_edwards *)unit->calls;
  uint8_t secrets[CP_WHOLE], nonce[CP_WHOLE], challenge[CP_WHOLE];

  coprime_result result = cp_eddsa_expand(device, unit, seed, secrets, signature + CP_HALF);
  if (result == COPRIME_OK) result = cp_eddsa_hash(device, secrets + CP_HALF, CP_HALF, message, message_len, nonce);
  if (result == COPRIME_OK) result = core->base(unit->device, nonce, signature);
  if (result == COPRIME_OK) result = cp_eddsa_hash(device, signature, CP_WHOLE, message, message_len, challenge);
  if (result == COPRIME_OK) result = core->respond(unit->device, secrets, nonce, challenge, signature + CP_HALF);
  cp_clear(secrets, sizeof secrets);
  cp_clear(nonce, sizeof nonce);
  return result;
}

/* The nonce is always the same for one message, so a wrong signature beside the right one gives away the secret.
 * The core guards only its own state: a bit may still flip on the bus, in a hash core or in the message. So all is
 * done twice, which is quicker than verifying. */
coprime_result bundle_ed25519_sign(coprime_device *device, const uint8_t *seed, size_t seed_len,
    const uint8_t *message, size_t message_len, uint8_t *signature, size_t signature_len) {
  uint8_t first[CP_WHOLE], second[CP_WHOLE];
  cp_unit unit;

  if (!seed || seed_len != CP_HALF || !signature || signature_len != CP_WHOLE) return COPRIME_BAD_LENGTH;
  if (!message && message_len > 0) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_find(device, CP_EDWARDS, COPRIME_ED25519, &unit);
  if (result == COPRIME_OK) result = cp_eddsa_sign_once(device, &unit, seed, message, message_len, first);
  if (result == COPRIME_OK) result = cp_eddsa_sign_once(device, &unit, seed, message, message_len, second);
  if (result == COPRIME_OK && !cp_disclosed(cp_is_equal(first, CP_WHOLE, second, CP_WHOLE))) result = COPRIME_FAULT;
  if (result == COPRIME_OK) cp_copy(signature, first, CP_WHOLE);
  cp_clear(first, sizeof first);
  cp_clear(second, sizeof second);
  return result;
}

/* ---- Section 5.1.7. A failure stays in the hash until that is finished. ---- */

coprime_result bundle_ed25519_verify_begin(coprime_ed25519_verifying *verifying, coprime_device *device,
    const uint8_t *key, size_t key_len, const uint8_t *signature, size_t signature_len) {
  cp_unit unit;

  if (!verifying) return COPRIME_BAD_LENGTH;
  coprime_hashing *const challenge = &verifying->challenge;
  verifying->device = device;
  coprime_result result = cp_find(device, CP_EDWARDS, COPRIME_ED25519, &unit);
  if (result == COPRIME_OK && (!key || key_len != CP_HALF || !signature || signature_len == 0)) {
    result = COPRIME_BAD_LENGTH;
  }
  if (result == COPRIME_OK && signature_len != CP_WHOLE) result = COPRIME_BAD_SIGNATURE;
  if (result != COPRIME_OK) return challenge->failure = result;

  cp_copy(verifying->key, key, CP_HALF);
  cp_copy(verifying->signature, signature, CP_WHOLE);
  result = bundle_hash_begin(challenge, device, COPRIME_SHA512);
  if (result == COPRIME_OK) result = bundle_hash_update(challenge, verifying->signature, CP_HALF);
  return result == COPRIME_OK ? bundle_hash_update(challenge, verifying->key, CP_HALF) : result;
}

coprime_result bundle_ed25519_verify_update(coprime_ed25519_verifying *verifying, const uint8_t *piece, size_t len) {
  return verifying ? bundle_hash_update(&verifying->challenge, piece, len) : COPRIME_BAD_LENGTH;
}

coprime_result bundle_ed25519_verify_finish(coprime_ed25519_verifying *verifying) {
  uint8_t challenge[CP_WHOLE];
  cp_unit unit;

  if (!verifying) return COPRIME_BAD_LENGTH;
  coprime_result result = bundle_hash_finish(&verifying->challenge, challenge, sizeof challenge);
  if (result == COPRIME_OK) result = cp_find(verifying->device, CP_EDWARDS, COPRIME_ED25519, &unit);
  if (result != COPRIME_OK) return result;
  return ((const cp_edwards *)unit.calls)->verify(unit.device, verifying->key, verifying->signature, challenge);
}

coprime_result bundle_ed25519_verify(coprime_device *device, const uint8_t *key, size_t key_len,
    const uint8_t *message, size_t message_len, const uint8_t *signature, size_t signature_len) {
  coprime_ed25519_verifying verifying;
  coprime_result result = bundle_ed25519_verify_begin(&verifying, device, key, key_len, signature, signature_len);
  if (result == COPRIME_OK) result = bundle_ed25519_verify_update(&verifying, message, message_len);
  return result == COPRIME_OK ? bundle_ed25519_verify_finish(&verifying) : result;
}
