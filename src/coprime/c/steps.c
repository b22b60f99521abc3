/* SPDX-License-Identifier: Apache-2.0
 *
 * Single steps on a core.
 */
#include "steps.h"

#include "integers.h"
#include "units.h"

void bundle_view(coprime_device *view, coprime_device *device, coprime_random *random, void *context) {
  static const cp_core none = {0, 0, 0, 0, 0, 0, 0, NULL, NULL};

  cp_clear(view, sizeof *view);
  if (!device || !device->core) return;
  view->core = &none;
  view->members = device->members ? device->members : device;
  cp_copy(view->attached, device->attached, sizeof view->attached);
  view->random = random;
  view->random_context = context;
}

coprime_result bundle_offers_hash(coprime_device *device, coprime_algorithm algorithm) {
  cp_unit unit;
  return cp_find(device, CP_HASHING, algorithm, &unit);
}

coprime_result bundle_step_hash(coprime_device *device, coprime_algorithm algorithm, const uint8_t *state,
    const coprime_bytes parts[2], int is_last, uint8_t *out, size_t out_len) {
  cp_unit unit;

  const coprime_result found = cp_find(device, CP_HASHING, algorithm, &unit);
  if (found != COPRIME_OK) return found;
  if (!parts || !out) return COPRIME_BAD_LENGTH;
  const cp_operand operands[] = {{parts[0].data, parts[0].len}, {parts[1].data, parts[1].len}};
  const cp_buffer result = {out, out_len};
  return ((const cp_hasher *)unit.calls)->hash(unit.device, algorithm, state, operands, is_last, &result);
}

coprime_result bundle_step_rsa(coprime_device *device, const coprime_rsa_key *key, int is_private, const uint8_t *x,
    uint8_t *r, size_t len) {
  cp_unit unit;

  if (!key || !key->n.data || key->n.len == 0 || !key->e.data || key->e.len == 0) return COPRIME_BAD_LENGTH;
  const size_t bits = cp_bit_length(key->n.data, key->n.len), e_bits = cp_bit_length(key->e.data, key->e.len);
  if (!x || !r || len != (bits + 7) / 8) return COPRIME_BAD_LENGTH;
  coprime_result result = cp_find(device, is_private ? CP_PRIVATE_POWER : CP_PUBLIC_POWER, bits, &unit);
  if (result != COPRIME_OK) return result;
  if (!(key->n.data[key->n.len - 1] & key->e.data[key->e.len - 1] & 1u)) return COPRIME_BAD_OPERAND;
  if (e_bits < 2 || e_bits > bits) return COPRIME_BAD_OPERAND;
  result = ((const cp_powers *)unit.calls)->power(unit.device, key, x, r, len);
  /* n, e and x fit the core. So a part of the private key is missing, or the primes are too unequal. */
  return is_private && result == COPRIME_BAD_LENGTH ? COPRIME_UNSUPPORTED : result;
}
