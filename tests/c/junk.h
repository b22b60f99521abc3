/* SPDX-License-Identifier: Apache-2.0
 *
 * Registers that take any frame, and answer it with ok and `junk_words` words of junk.
 */
#pragma once

#include "core.h"
#include "machine.h"

/* A test may define it, to mark each word of an answer. */
#ifndef JUNK_MARK
#define JUNK_MARK(word) ((void)0)
#endif

static uint32_t junk_words, junk_left, junk_sequence;

static inline uint32_t junk_read(void *context, uint32_t offset) {
  const uint32_t page = junk_left < 32 ? junk_left : 32;
  uint32_t word = 0x5a3c0ff0u; /* Its parity is even. */
  (void)context;
  if (offset == CORE_REG_CORE_ID) return CORE_CORE_ID;
  if (offset == CORE_REG_OPTIONS_ID) return CORE_OPTIONS_ID;
  if (offset == CORE_REG_SEQUENCE) return junk_sequence;
  if (offset == CORE_REG_STATUS && page == 0) return 32 << CORE_STATUS_IN_FREE_SHIFT;
  if (offset == CORE_REG_STATUS) {
    const uint32_t last = page == junk_left ? CORE_STATUS_OUT_LAST : 0;
    return CORE_STATUS_BUSY | CORE_STATUS_OUT_VALID | last | page << CORE_STATUS_OUT_WORDS_SHIFT;
  }
  JUNK_MARK(word);
  return word;
}

static inline void junk_write(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  junk_sequence++;
  if (offset == CORE_REG_DATA_LAST) junk_left = junk_words;
  if (offset == CORE_REG_CONTROL) junk_left = value == CORE_CONTROL_NEXT && junk_left > 32 ? junk_left - 32 : 0;
}
