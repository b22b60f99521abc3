/* SPDX-License-Identifier: Apache-2.0
 *
 * One operation on the registers: a frame goes in as bits, and its answer comes out as pages of words.
 *
 * The driver counts its own writes, and the hardware counts everyone's in SEQUENCE, with each refusal and
 * reset. So while the two agree, the frame went in whole and the answer is this operation's own.
 *
 * After a failure, which is kept in `device->failure`, none of these makes an access. A caller may go on
 * to the end of its frame, and look once.
 */
#ifndef CP_BUS_H
#define CP_BUS_H

#include "coprime.h"
#include "machine.h"
#include "registers.h"

CP_PRIVATE uint32_t cp_read(const coprime_device *device, uint32_t offset);
CP_PRIVATE void cp_write(const coprime_device *device, uint32_t offset, uint32_t value);

/* Resets the core, and forgets the operation. */
CP_PRIVATE void cp_abort(coprime_device *device);

/* Aborts for this reason, unless the operation has failed before. Returns the first failure. */
CP_PRIVATE coprime_result cp_fail(coprime_device *device, coprime_result reason);

/* Fails the operation if anything else has touched the core since it was opened. Returns any failure. */
CP_PRIVATE coprime_result cp_confirm(coprime_device *device);

/* ---- The frame. Its newest word is held back, since only `cp_close` tells that it is the last. ---- */

CP_PRIVATE coprime_result cp_open(coprime_device *device);
CP_PRIVATE void cp_put_bits(coprime_device *device, uint32_t value, size_t bits); /* From 1 to 32 */
CP_PRIVATE void cp_put_zeros(coprime_device *device, size_t bits);
CP_PRIVATE void cp_put_bytes(coprime_device *device, const uint8_t *bytes, size_t len);
/* The low `words` words of a big-endian integer, the lowest first. They must start on a word. */
CP_PRIVATE void cp_put_integer(coprime_device *device, const uint8_t *bytes, size_t len, size_t words);
CP_PRIVATE void cp_close(coprime_device *device);

/* ---- The answer ---- */

/* Polls until there is an answer or there will be none, but no more than `steps` * `polls` times. */
CP_PRIVATE void cp_wait_for_steps(const coprime_device *device, uint32_t steps, uint32_t polls);
/* Returns STATUS once it shows a page, or 0 after a failure. */
CP_PRIVATE uint32_t cp_wait_for_page(coprime_device *device);
CP_PRIVATE void cp_release_page(coprime_device *device);

typedef struct {
  coprime_device *device;
  uint32_t status;      /* As it was read for this page */
  uint32_t offset, end; /* Of the page's next word, and past its last */
  uint32_t sum;         /* The XOR of the page's words so far, and of the bits of STATUS that its parity covers */
  uint32_t word, left;  /* The bits of the last word that have not been taken, and how many they are */
} cp_answer;

/* Waits for the first page. A status other than ok fails the operation. */
CP_PRIVATE void cp_begin_answer(cp_answer *answer, coprime_device *device);
CP_PRIVATE uint32_t cp_take_bits(cp_answer *answer, size_t bits); /* From 1 to 32 */
CP_PRIVATE void cp_skip_bits(cp_answer *answer, size_t bits);
/* These two must start on a word. The second returns nonzero if the integer does not fit. */
CP_PRIVATE void cp_take_bytes(cp_answer *answer, uint8_t *bytes, size_t len);
CP_PRIVATE uint32_t cp_take_integer(cp_answer *answer, uint8_t *bytes, size_t len, size_t words);
/* Fails unless the answer ends here, and is the operation's own. Returns any failure. */
CP_PRIVATE coprime_result cp_end_answer(cp_answer *answer);

#endif
