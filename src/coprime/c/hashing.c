/* SPDX-License-Identifier: Apache-2.0
 *
 * Hashes in pieces, over a core or the software. Only whole blocks leave before the end of a message.
 */
#include "hashing.h"

#include "integers.h"
#include "sha.h"
#include "units.h"

typedef struct {
  uint8_t digest, block, state, unused; /* Lengths in bytes */
} cp_hash_shape;

static const cp_hash_shape cp_hash_shapes[] = {
    {28, 64, 40, 0},   {32, 64, 40, 0},   {48, 128, 72, 0},  {64, 128, 72, 0}, /* SHA-2 */
    {28, 144, 200, 0}, {32, 136, 200, 0}, {48, 104, 200, 0}, {64, 72, 200, 0}, /* SHA-3 */
    {0, 168, 200, 0},  {0, 136, 200, 0},                                       /* SHAKE */
    {20, 64, 28, 0},                                                           /* SHA-1 */
};

size_t bundle_digest_length(coprime_algorithm algorithm) {
  return (size_t)algorithm <= COPRIME_SHA1 ? cp_hash_shapes[algorithm].digest : 0;
}

static coprime_result cp_find_hasher(coprime_device *device, coprime_algorithm algorithm, cp_unit *unit) {
  if ((size_t)algorithm > COPRIME_SHA1) return COPRIME_BAD_OPERAND;
  const coprime_result found = device ? cp_find(device, CP_HASHING, algorithm, unit) : COPRIME_UNSUPPORTED;
  if (found != COPRIME_UNSUPPORTED || (algorithm > COPRIME_SHA512 && algorithm != COPRIME_SHA1)) return found;
  unit->device = NULL;
  unit->calls = cp_software_hasher();
  return COPRIME_OK;
}

static int cp_holds_digest(coprime_algorithm algorithm, const uint8_t *digest, size_t len) {
  const size_t wanted = bundle_digest_length(algorithm);
  return digest && (wanted == 0 ? len > 0 : len == wanted);
}

coprime_result bundle_digest(coprime_device *device, coprime_algorithm algorithm, const uint8_t *message,
    size_t message_len, uint8_t *digest, size_t digest_len) {
  const cp_operand parts[] = {{message, 0}, {message, message_len}};
  const cp_buffer out = {digest, digest_len};
  cp_unit unit;

  const coprime_result found = cp_find_hasher(device, algorithm, &unit);
  if (found != COPRIME_OK) return found;
  if ((!message && message_len > 0) || !cp_holds_digest(algorithm, digest, digest_len)) return COPRIME_BAD_LENGTH;
  return ((const cp_hasher *)unit.calls)->hash(unit.device, algorithm, NULL, parts, 1, &out);
}

coprime_result bundle_hash_begin(coprime_hashing *hashing, coprime_device *device, coprime_algorithm algorithm) {
  cp_unit unit;

  if (!hashing) return COPRIME_BAD_LENGTH;
  hashing->failure = cp_find_hasher(device, algorithm, &unit);
  const int is_found = hashing->failure == COPRIME_OK;
  hashing->device = is_found ? unit.device : NULL;
  hashing->hasher = is_found ? (const cp_hasher *)unit.calls : NULL;
  hashing->algorithm = is_found ? algorithm : COPRIME_SHA256;
  hashing->has_state = hashing->held = 0;
  return hashing->failure;
}

static coprime_result cp_hashing_so_far(const coprime_hashing *hashing) {
  if (!hashing) return COPRIME_BAD_LENGTH;
  return hashing->failure == COPRIME_OK && !hashing->hasher ? COPRIME_WRONG_ORDER : hashing->failure;
}

static void cp_hash_parts(coprime_hashing *hashing, const cp_operand parts[2], int is_last, const cp_buffer *out) {
  const uint8_t *state = hashing->has_state ? hashing->state : NULL;
  hashing->failure = hashing->hasher->hash(hashing->device, hashing->algorithm, state, parts, is_last, out);
  hashing->has_state = 1;
}

coprime_result bundle_hash_update(coprime_hashing *hashing, const uint8_t *piece, size_t len) {
  const coprime_result so_far = cp_hashing_so_far(hashing);
  if (so_far != COPRIME_OK || len == 0) return so_far;
  if (!piece) return hashing->failure = COPRIME_BAD_LENGTH;

  const cp_hash_shape *shape = &cp_hash_shapes[hashing->algorithm];
  if (hashing->held > 0 || len < shape->block) {
    const size_t topping = cp_least(len, shape->block - hashing->held);
    cp_copy(hashing->block + hashing->held, piece, topping);
    hashing->held += (uint32_t)topping;
    if (hashing->held < shape->block) return COPRIME_OK;
    piece += topping;
    len -= topping;
  }
  size_t rest = len; /* By a division of 32 bits, however long the piece is */
  while (rest > UINT32_MAX / 2) rest -= (size_t)shape->block << 23;
  rest = cp_remainder((uint32_t)rest, shape->block, NULL);

  const cp_operand parts[] = {{hashing->block, hashing->held}, {piece, len - rest}};
  const cp_buffer state = {hashing->state, shape->state};
  cp_hash_parts(hashing, parts, 0, &state);
  cp_copy(hashing->block, piece + (len - rest), rest);
  hashing->held = (uint32_t)rest;
  return hashing->failure;
}

coprime_result bundle_hash_finish(coprime_hashing *hashing, uint8_t *digest, size_t digest_len) {
  if (!hashing) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_hashing_so_far(hashing);
  if (result == COPRIME_OK && !cp_holds_digest(hashing->algorithm, digest, digest_len)) result = COPRIME_BAD_LENGTH;
  if (result == COPRIME_OK) {
    const cp_operand parts[] = {{hashing->block, 0}, {hashing->block, hashing->held}};
    const cp_buffer out = {digest, digest_len};
    cp_hash_parts(hashing, parts, 1, &out);
    result = hashing->failure;
  }
  cp_clear(hashing, sizeof *hashing);
  return result;
}

/* ---- HMAC. A failure stays in the inner hash until that is finished. ---- */

/* Begins the inner hash anew with the key, after XORing `pad` into each of its bytes. */
static coprime_result cp_hash_key(coprime_hmacing *hmacing, coprime_device *device, coprime_algorithm algorithm,
    uint8_t pad) {
  const coprime_result begun = bundle_hash_begin(&hmacing->inner, device, algorithm);
  if (begun != COPRIME_OK) return begun;
  const size_t block = cp_hash_shapes[algorithm].block;
  for (size_t i = 0; i < block; i++) hmacing->padded_key[i] ^= pad;
  return bundle_hash_update(&hmacing->inner, hmacing->padded_key, block);
}

coprime_result bundle_hmac_begin(coprime_hmacing *hmacing, coprime_device *device, coprime_algorithm algorithm,
    const uint8_t *key, size_t key_len) {
  const size_t digest_len = bundle_digest_length(algorithm);
  coprime_result result = COPRIME_OK;

  if (!hmacing) return COPRIME_BAD_LENGTH;
  cp_clear(hmacing->padded_key, sizeof hmacing->padded_key);
  if (digest_len == 0) {
    result = COPRIME_BAD_OPERAND;
  } else if (!key) {
    result = COPRIME_BAD_LENGTH;
  } else if (key_len > cp_hash_shapes[algorithm].block) {
    result = bundle_digest(device, algorithm, key, key_len, hmacing->padded_key, digest_len);
  } else {
    cp_copy(hmacing->padded_key, key, key_len);
  }
  return hmacing->inner.failure = result == COPRIME_OK ? cp_hash_key(hmacing, device, algorithm, 0x36) : result;
}

coprime_result bundle_hmac_update(coprime_hmacing *hmacing, const uint8_t *piece, size_t len) {
  return hmacing ? bundle_hash_update(&hmacing->inner, piece, len) : COPRIME_BAD_LENGTH;
}

coprime_result bundle_hmac_finish(coprime_hmacing *hmacing, uint8_t *tag, size_t tag_len) {
  uint8_t inner[COPRIME_MOST_DIGEST_BYTES];

  if (!hmacing) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_hashing_so_far(&hmacing->inner);
  if (result == COPRIME_OK) {
    coprime_device *const device = hmacing->inner.device;
    const coprime_algorithm algorithm = hmacing->inner.algorithm;
    const size_t len = bundle_digest_length(algorithm);
    result = bundle_hash_finish(&hmacing->inner, inner, len);
    if (result == COPRIME_OK) result = cp_hash_key(hmacing, device, algorithm, 0x36 ^ 0x5c);
    if (result == COPRIME_OK) result = bundle_hash_update(&hmacing->inner, inner, len);
    if (result == COPRIME_OK) result = bundle_hash_finish(&hmacing->inner, tag, tag_len);
  }
  if (result != COPRIME_OK) cp_clear(&hmacing->inner, sizeof hmacing->inner); /* Otherwise its finish has. */
  cp_clear(hmacing->padded_key, sizeof hmacing->padded_key);
  cp_clear(inner, sizeof inner);
  return result;
}

coprime_result bundle_hmac_verify(coprime_hmacing *hmacing, const uint8_t *tag, size_t tag_len) {
  uint8_t right[COPRIME_MOST_DIGEST_BYTES];

  coprime_result result = bundle_hmac_finish(hmacing, tag ? right : NULL, tag_len);
  if (result == COPRIME_OK && (!tag || !cp_disclosed(cp_is_equal(right, tag_len, tag, tag_len)))) {
    result = COPRIME_BAD_SIGNATURE;
  }
  cp_clear(right, sizeof right);
  return result;
}

coprime_result bundle_hmac(coprime_device *device, coprime_algorithm algorithm, const uint8_t *key, size_t key_len,
    const uint8_t *message, size_t message_len, uint8_t *tag, size_t tag_len) {
  coprime_hmacing hmacing;
  coprime_result result = bundle_hmac_begin(&hmacing, device, algorithm, key, key_len);
  if (result == COPRIME_OK) result = bundle_hmac_update(&hmacing, message, message_len);
  const coprime_result finished = bundle_hmac_finish(&hmacing, tag, tag_len);
  return result == COPRIME_OK ? finished : result;
}
