/* SPDX-License-Identifier: Apache-2.0
 *
 * Something happens before one access of a call, for every access and every kind of thing.
 *
 * `calls.h` has `own_call`, which fills `own_results` and gives OWN_RESULT, and `other_start` and
 * `other_finish`, which are another operation with another answer.
 */
#include "core.h"
#include "machine.h"

#include "calls.h"

typedef enum {
  /* These must fail the call. */
  RESET, ABORT, REFUSED_WRITE, REFUSED_AND_CLEARED, FOREIGN_WORD, FOREIGN_NEXT, TAKEN_OVER, RESET_AND_TAKEN_OVER,
  /* These may, and must not change its answer. */
  LOST_WRITE, REPEATED_WRITE, FLIPPED_READ, OTHER_TRIES,
  /* These must do no harm. */
  DUMP, NOTHING
} event;

static core_device device, other;
static event planned;
static long countdown, accesses;
static uint32_t flip;
static int other_has_started;

static void happen(void) {
  switch (planned) {
    case RESET: machine_simulation_reset(MACHINE); break;
    case ABORT: machine_write(NULL, CORE_REG_CONTROL, CORE_CONTROL_ABORT); break;
    case REFUSED_WRITE: machine_write(NULL, CORE_REG_STATUS, 0); break;
    case REFUSED_AND_CLEARED: machine_write(NULL, 0x100, 0), machine_write(NULL, CORE_REG_EVENTS, 0xfe); break;
    case FOREIGN_WORD: machine_write(NULL, CORE_REG_DATA_IN, 1); break;
    case FOREIGN_NEXT: machine_write(NULL, CORE_REG_CONTROL, CORE_CONTROL_NEXT); break;
    case RESET_AND_TAKEN_OVER: machine_simulation_reset(MACHINE); /* fall through */
    case TAKEN_OVER: CHECK(core_init_with(&other, machine_read, machine_write, NULL) == CORE_OK); /* fall through */
    case OTHER_TRIES: other_has_started = other_start(&other) == CORE_OK; break;
    case DUMP: for (uint32_t offset = 0; offset < 0x110; offset += 4) machine_read(NULL, offset); break;
    default: break;
  }
}

static int is_the_moment(void) {
  accesses++;
  if (countdown-- != 0) return 0;
  happen();
  return 1;
}

static uint32_t troubled_read(void *context, uint32_t offset) {
  const uint32_t flipped = is_the_moment() && planned == FLIPPED_READ ? flip : 0;
  /* Vain polls are all alike, so most are left out. */
  if (offset == CORE_REG_STATUS) machine_sleep(POLL_CYCLES);
  return machine_read(context, offset) ^ flipped;
}

static void troubled_write(void *context, uint32_t offset, uint32_t value) {
  const int is_now = is_the_moment();
  if (is_now && planned == REPEATED_WRITE) machine_write(context, offset, value);
  if (!is_now || planned != LOST_WRITE) machine_write(context, offset, value);
}

static uint8_t right[sizeof own_results], zeros[sizeof own_results];

/* Returns whether the call gave its undisturbed result. */
static int run_with(event what, long moment) {
  countdown = -1;
  CHECK(core_init_with(&other, machine_read, machine_write, NULL) == CORE_OK);
  CHECK(core_init_with(&device, troubled_read, troubled_write, NULL) == CORE_OK);
  device.timeout = 200;
  memset(&own_results, 0, sizeof own_results);
  planned = what, countdown = moment, accesses = 0, other_has_started = 0;
  const core_result result = own_call(&device);
  countdown = -1;

  if (what == NOTHING) memcpy(right, &own_results, sizeof right);
  if (result == OWN_RESULT) {
    CHECK(!memcmp(right, &own_results, sizeof right));
  } else {
    CHECK(result == CORE_BUS_ERROR || result == CORE_BUSY || result == CORE_TIMEOUT);
    CHECK(!memcmp(zeros, &own_results, sizeof zeros));
  }
  /* The other handle gets its own answer or an error, which `other_finish` checks. */
  if (other_has_started) other_finish(&other);
  return result == OWN_RESULT;
}

int main(void) {
  long failed_flips = 0;
  CHECK(run_with(NOTHING, -1));
  const long total = accesses;

  for (long moment = 0; moment < total; moment++) {
    for (event what = RESET; what < LOST_WRITE; what++) {
      /* What is over before the first access was before the call. */
      const int is_before = moment == 0 && (what == RESET || what == ABORT || what == REFUSED_AND_CLEARED);
      /* The last access after a status other than ok is the abort, when that status is known. */
      const int is_after = moment == total - 1 && OWN_RESULT == CORE_DIVIDE_BY_ZERO;
      CHECK(run_with(what, moment) == (is_before || is_after));
    }
    run_with(LOST_WRITE, moment);
    run_with(REPEATED_WRITE, moment);
    /* Another handle that finds the core busy leaves it alone. */
    const int is_undisturbed = run_with(OTHER_TRIES, moment);
    CHECK(is_undisturbed == !other_has_started);
    CHECK(run_with(DUMP, moment));
    for (flip = 1u << moment % FLIP_STEP; flip != 0; flip <<= FLIP_STEP) {
      failed_flips += !run_with(FLIPPED_READ, moment);
    }
  }
  CHECK(failed_flips > 0);
  printf("%ld accesses\n", total);
  return 0;
}
