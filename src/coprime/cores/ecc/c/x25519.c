/* SPDX-License-Identifier: Apache-2.0
 *
 * X25519: its strings, and the secret of zero that a peer can force.
 */
#include "x25519.h"

#include "integers.h"
#include "units.h"

static coprime_result cp_finish_x25519(coprime_device *device, const cp_command *command, const cp_buffer *results) {
  const coprime_result result = cp_finish(device, command, results);
  if (result != COPRIME_OK) return result;
  return cp_disclosed(cp_fits((const uint8_t *)results->data, results->size, 0)) ? COPRIME_ZERO_RESULT : result;
}

static void cp_reverse(uint8_t *to, const uint8_t *from) {
  for (size_t i = 0; i < 32; i++) to[i] = from[31 - i];
}

coprime_result bundle_x25519_rfc7748(coprime_device *device, const uint8_t *k, const uint8_t *u, uint8_t *r) {
  uint8_t scalar[32], point[32];

  if (!k || !u || !r) return COPRIME_BAD_LENGTH;
  cp_reverse(scalar, k);
  cp_reverse(point, u);
  const coprime_result result = bundle_x25519(device, scalar, 32, point, 32, point, 32);
  if (result != COPRIME_OK) cp_clear(point, sizeof point);
  cp_reverse(r, point);
  cp_clear(scalar, sizeof scalar);
  cp_clear(point, sizeof point);
  return result;
}

static const cp_montgomery cp_x25519_calls = {bundle_x25519_rfc7748};
