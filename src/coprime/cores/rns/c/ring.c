/* SPDX-License-Identifier: Apache-2.0
 *
 * The ring's frames, which carry residues both ways. Only montmul has no square, and answers in both bases.
 */
#include "residues.h"

typedef struct {
  uint32_t a[BUNDLE_KEY_CHANNELS], b[BUNDLE_KEY_CHANNELS];
} cp_residues;

CP_PRIVATE void cp_set_channel(bundle_key *key, size_t i, uint32_t inverse, const cp_long n, const cp_long square) {
  key->key_a[i] = cp_product(cp_key_weights[i], cp_base_a[i] - inverse, cp_base_a[i]);
  key->key_b[i] = cp_residue(n, cp_base_b[i]);
#if BUNDLE_KEY_HAS_SQUARE
  key->square_a[i] = cp_residue(square, cp_base_a[i]);
  key->square_b[i] = cp_residue(square, cp_base_b[i]);
#else
  (void)square;
#endif
}

static void cp_to_residues(cp_residues *residues, const cp_operand *operand) {
  cp_long value;
  cp_long_load(value, (const uint8_t *)operand->data, operand->size);
  for (size_t i = 0; i < BUNDLE_KEY_CHANNELS; i++) {
    residues->a[i] = cp_residue(value, cp_base_a[i]);
    residues->b[i] = cp_residue(value, cp_base_b[i]);
  }
  cp_clear(value, sizeof value);
}

CP_PRIVATE coprime_result cp_send_operands(coprime_device *device, const bundle_key *key, const cp_operand *given) {
  cp_residues first, second;
  cp_to_residues(&first, &given[0]);
#if !CP_IS_POWER
  cp_to_residues(&second, &given[1]);
#endif
  const cp_operand operands[] = {
      {key->key_a, BUNDLE_KEY_CHANNELS},    {key->key_b, BUNDLE_KEY_CHANNELS},
#if BUNDLE_KEY_HAS_SQUARE
      {key->square_a, BUNDLE_KEY_CHANNELS}, {key->square_b, BUNDLE_KEY_CHANNELS},
#endif
      {first.a, BUNDLE_KEY_CHANNELS},       {first.b, BUNDLE_KEY_CHANNELS},
#if CP_IS_POWER
      {given[1].data, given[1].size},
#else
      {second.a, BUNDLE_KEY_CHANNELS},      {second.b, BUNDLE_KEY_CHANNELS},
#endif
  };
  const coprime_result result = cp_start(device, &cp_command_compute, operands, NULL);
  cp_clear(&first, sizeof first);
  cp_clear(&second, sizeof second);
  return result;
}

/* The number below A that has these residues. Each step keeps the residues so far, and sets one more. */
static void cp_from_residues(cp_long z, const uint32_t *residues) {
  cp_long step; /* The product of the moduli so far */
  cp_clear(z, sizeof(cp_long));
  cp_clear(step, sizeof step);
  step[0] = 1;
  for (size_t i = 0; i < BUNDLE_KEY_CHANNELS; i++) {
    const uint32_t a = cp_base_a[i], missing = cp_remainder(residues[i] + a - cp_residue(z, a), a, NULL);
    cp_long_combine(z, 1, step, cp_product(missing, cp_reciprocal(cp_residue(step, a), a), a));
    cp_long_combine(step, a, step, 0);
  }
}

/* Stores z mod n. The core's z is below 2n, and residues that are not those of such a number are a fault. */
static coprime_result cp_store_reduced(const bundle_key *key, const cp_residues *residues, uint8_t *r, size_t r_len) {
  cp_long z, n;
  int is_sound = 1;

  cp_from_residues(z, residues->a);
  for (size_t i = 0; i < BUNDLE_KEY_CHANNELS; i++) {
    is_sound &= cp_residue(z, cp_base_a[i]) == residues->a[i];
#if !BUNDLE_KEY_HAS_SQUARE
    is_sound &= cp_residue(z, cp_base_b[i]) == residues->b[i];
#endif
  }
  cp_long_load(n, key->n, sizeof key->n);
  cp_long_reduce(z, n);
  is_sound &= !cp_long_reduce(z, n);
  const uint32_t lost = cp_long_store(r, r_len, z);
  cp_clear(z, sizeof z);
  cp_clear(n, sizeof n);
  return !is_sound ? COPRIME_FAULT : lost ? COPRIME_BAD_LENGTH : COPRIME_OK;
}

coprime_result bundle_compute_finish(coprime_device *device, const bundle_key *key, uint8_t *r, size_t r_len) {
  cp_residues z;
  const cp_buffer results[] = {{z.a, BUNDLE_KEY_CHANNELS}, {z.b, BUNDLE_KEY_CHANNELS}};

  if (!key || !r || r_len == 0) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_finish(device, &cp_command_compute, results);
  cp_clear(r, r_len);
  if (result == COPRIME_OK) result = cp_store_reduced(key, &z, r, r_len);
  if (result != COPRIME_OK) cp_clear(r, r_len);
  cp_clear(&z, sizeof z);
  return result;
}
