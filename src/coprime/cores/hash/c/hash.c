/* SPDX-License-Identifier: Apache-2.0
 *
 * What the core offers the library's hashes. Each step is one frame, so the core is free between them.
 */
#include "units.h"

/* The command for a whole message, or null if this build has none. */
static const cp_command *cp_whole_command(size_t algorithm) {
#if CP_HAS_SHA256
  if (algorithm == COPRIME_SHA224) return &cp_command_sha224;
  if (algorithm == COPRIME_SHA256) return &cp_command_sha256;
#endif
#if CP_HAS_SHA512
  if (algorithm == COPRIME_SHA384) return &cp_command_sha384;
  if (algorithm == COPRIME_SHA512) return &cp_command_sha512;
#endif
#if CP_HAS_SHA3
  if (algorithm == COPRIME_SHA3_224) return &cp_command_sha3_224;
  if (algorithm == COPRIME_SHA3_256) return &cp_command_sha3_256;
  if (algorithm == COPRIME_SHA3_384) return &cp_command_sha3_384;
  if (algorithm == COPRIME_SHA3_512) return &cp_command_sha3_512;
  if (algorithm == COPRIME_SHAKE128) return &cp_command_shake128;
  if (algorithm == COPRIME_SHAKE256) return &cp_command_shake256;
#endif
  return NULL;
}

static coprime_result cp_hash_on_core(coprime_device *device, coprime_algorithm algorithm, const uint8_t *state,
    const cp_operand parts[2], int is_last, const cp_buffer *out) {
  const int has_length = is_last && algorithm >= COPRIME_SHAKE128;
  const cp_command *const whole = cp_whole_command(algorithm), *command = whole;
  if (!whole) return COPRIME_UNSUPPORTED;
  if (!is_last) command = state ? &cp_command_extend : &cp_command_save;
  if (is_last && state) command = &cp_command_resume;
#if CP_HAS_SHA3
  if (has_length && state) command = &cp_command_resume_shake;
#endif

  /* Each command takes those of these that it needs, in this order: function, length, state and message. */
  cp_operand operands[4], *next = operands;
  if (command != whole) next->data = NULL, next++->size = whole->code;
  if (has_length) next->data = NULL, next++->size = out->size;
  if (state) next->data = state, next++->size = algorithm <= COPRIME_SHA256 ? 40 : algorithm <= COPRIME_SHA512 ? 72 : 200;
  next->data = NULL, next->size = 0;

  coprime_result result = cp_begin(device, command, operands, out);
  for (const cp_operand *part = parts; part != parts + 2 && result == COPRIME_OK; part++) {
    if (part->size > 0) result = cp_update(device, (const uint8_t *)part->data, part->size);
  }
  return result == COPRIME_OK ? cp_finish(device, command, out) : result;
}

static const void *cp_hash_offers(cp_job job, size_t algorithm) {
  static const cp_hasher hasher = {cp_hash_on_core};
  return job == CP_HASHING && cp_whole_command(algorithm) ? &hasher : NULL;
}
