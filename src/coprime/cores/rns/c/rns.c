/* SPDX-License-Identifier: Apache-2.0
 *
 * The key, and the checks of operands, which both architectures share.
 */
#include "rns.h"

#include "integers.h"
#include "residues.h"

void bundle_key_clear(bundle_key *key) {
  if (key) cp_clear(key, sizeof *key);
}

coprime_result bundle_key_init(bundle_key *key, const uint8_t *n, size_t n_len) {
  cp_long n_words, square;
  int is_coprime = 1;

  bundle_key_clear(key);
  if (!key || !n || n_len == 0 || !cp_fits(n, n_len, CP_MODULUS_BITS)) return COPRIME_BAD_LENGTH;
  if (cp_fits(n, n_len, 1)) return COPRIME_BAD_OPERAND;
  cp_long_load(n_words, n, n_len);
  cp_long_store(key->n, sizeof key->n, n_words);
#if BUNDLE_KEY_HAS_SQUARE
  cp_long_remainder(square, cp_base_squared, sizeof cp_base_squared, n_words);
#else
  cp_clear(square, sizeof square);
#endif
  for (size_t i = 0; i < BUNDLE_KEY_CHANNELS; i++) {
    const uint32_t inverse = cp_reciprocal(cp_residue(n_words, cp_base_a[i]), cp_base_a[i]);
    is_coprime &= inverse != 0;
    cp_set_channel(key, i, inverse, n_words, square);
  }
  cp_clear(n_words, sizeof n_words);
  cp_clear(square, sizeof square);
  if (!is_coprime) bundle_key_clear(key);
  return is_coprime ? COPRIME_OK : COPRIME_BAD_OPERAND;
}

coprime_result bundle_compute_start(coprime_device *device, const bundle_key *key, const uint8_t *first,
    size_t first_len, const uint8_t *second, size_t second_len) {
  const cp_operand given[] = {{first, first_len}, {second, second_len}};

  if (!key || !first || !second || first_len == 0 || second_len == 0) return COPRIME_BAD_LENGTH;
  if (!cp_fits(first, first_len, CP_MODULUS_BITS)) return COPRIME_BAD_LENGTH;
  if (!cp_fits(second, second_len, CP_MODULUS_BITS)) return COPRIME_BAD_LENGTH;
  /* Nothing is below the modulus of a key that has been cleared. */
  if (!cp_is_below(first, first_len, key->n, sizeof key->n)) return COPRIME_BAD_OPERAND;
#if !CP_IS_POWER
  if (!cp_is_below(second, second_len, key->n, sizeof key->n)) return COPRIME_BAD_OPERAND;
#endif
  return cp_send_operands(device, key, given);
}

coprime_result bundle_compute_with_key(coprime_device *device, const bundle_key *key, const uint8_t *first,
    size_t first_len, const uint8_t *second, size_t second_len, uint8_t *r, size_t r_len) {
  if (!r || r_len == 0) return COPRIME_BAD_LENGTH;
  const coprime_result started = bundle_compute_start(device, key, first, first_len, second, second_len);
  return started == COPRIME_OK ? bundle_compute_finish(device, key, r, r_len) : started;
}

coprime_result bundle_compute(coprime_device *device, const uint8_t *n, size_t n_len, const uint8_t *first,
    size_t first_len, const uint8_t *second, size_t second_len, uint8_t *r, size_t r_len) {
  bundle_key key;
  coprime_result result = bundle_key_init(&key, n, n_len);
  if (result == COPRIME_OK) {
    result = bundle_compute_with_key(device, &key, first, first_len, second, second_len, r, r_len);
  }
  bundle_key_clear(&key);
  return result;
}
