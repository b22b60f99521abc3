/* SPDX-License-Identifier: Apache-2.0
 *
 * The lean architecture's frames: the key's constants, as the datasheet defines them, then plain numbers.
 */
#include "residues.h"

/* The member of a residue's class that is nearest to zero, in two's complement. */
static uint32_t cp_centred(uint32_t value, uint32_t modulus) {
  return cp_low_bits(cp_remainder(value + modulus / 2, modulus, NULL) - modulus / 2, CP_RESIDUE_BITS);
}

CP_PRIVATE void cp_set_channel(bundle_key *key, size_t i, uint32_t inverse, const cp_long n, const cp_long square) {
  const uint32_t a = cp_base_a[i], b = cp_base_b[i];
  key->key_a[i] = cp_centred(cp_product(cp_key_factors_a[i], inverse, a), a);
  key->key_b[i] = cp_centred(cp_residue(n, b), b);
  key->square_a[i] = cp_centred(cp_residue(square, a), a);
  key->square_b[i] = cp_centred(cp_product(cp_key_factors_b[i], cp_residue(square, b), b), b);
}

CP_PRIVATE coprime_result cp_send_operands(coprime_device *device, const bundle_key *key, const cp_operand *given) {
  const cp_operand operands[] = {
      {key->key_a, BUNDLE_KEY_CHANNELS},    {key->key_b, BUNDLE_KEY_CHANNELS},
      {key->square_a, BUNDLE_KEY_CHANNELS}, {key->square_b, BUNDLE_KEY_CHANNELS},
      {key->n, sizeof key->n},              {given[0].data, given[0].size},
      {given[1].data, given[1].size},
  };
  return cp_start(device, &cp_command_compute, operands, NULL);
}

coprime_result bundle_compute_finish(coprime_device *device, const bundle_key *key, uint8_t *r, size_t r_len) {
  const cp_buffer results[] = {{r, r_len}};
  return key ? cp_finish(device, &cp_command_compute, results) : COPRIME_BAD_LENGTH;
}
