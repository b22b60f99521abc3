/* SPDX-License-Identifier: Apache-2.0
 *
 * Division in a field that is chosen at run time. The frame carries the polynomial's low CP_RUNTIME_TERMS
 * coefficients, so the others must be those of `cp_own_poly`.
 */
#include "frames.h"
#include "integers.h"

/* The operands are a, b and poly. */
static coprime_result cp_start_in_field(coprime_device *device, const cp_command *command,
    const cp_operand *operands, const cp_buffer *results) {
  uint8_t terms[(CP_RUNTIME_TERMS + 7) / 8];
  const uint8_t *poly = operands[2].data ? (const uint8_t *)operands[2].data : cp_own_poly;
  const size_t len = operands[2].data ? operands[2].size : sizeof cp_own_poly;

  if (len == 0 || !cp_fits(poly, len, 8 * sizeof cp_own_poly)) return COPRIME_BAD_LENGTH;
  for (size_t first = CP_RUNTIME_TERMS; first < 8 * sizeof cp_own_poly; first += 32) {
    if (cp_bits_at(poly, len, first) != cp_bits_at(cp_own_poly, sizeof cp_own_poly, first)) {
      return COPRIME_BAD_OPERAND;
    }
  }
  for (size_t i = 0; i < sizeof terms; i++) {
    terms[sizeof terms - 1 - i] = (uint8_t)cp_low_bits(cp_bits_at(poly, len, 8 * i), CP_RUNTIME_TERMS - 8 * i);
  }
  const cp_operand sent[] = {
      {operands[0].data, operands[0].size}, {operands[1].data, operands[1].size}, {terms, sizeof terms}};
  return cp_start(device, command, sent, results);
}
