/* SPDX-License-Identifier: Apache-2.0
 *
 * What the driver does when its caller, the bus or the core lets it down. `core` divides in the field of
 * x^52 + x^3 + 1, and `other` is the driver of other hardware.
 */
#include "core.h"
#include "machine.h"
#include "other.h"

static const uint8_t six[] = {6}, three[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 3}, zero[] = {0};
static const uint8_t two[7] = {0, 0, 0, 0, 0, 0, 2}, nothing[7] = {0};
static const uint8_t secret[] = {0x0c, 0x47, 0xa1, 0x5e, 0xc2, 0xe7, 0x9b}, one[] = {1};

static core_device device;
static uint8_t r[CORE_DIVIDE_R_BYTES];

static void still_works(void) {
  CHECK(core_divide(&device, ALL(six), ALL(three), ALL(r)) == CORE_OK && !memcmp(r, two, sizeof r));
}

static void wrong_hardware_is_left_alone(void) {
  other_device other;
  const unsigned long writes = machine_writes;
  CHECK(other_init_with(&other, machine_read, machine_write, NULL) == OTHER_WRONG_HARDWARE);
  CHECK(other_divide(&other, ALL(six), ALL(six), ALL(r)) == OTHER_WRONG_HARDWARE);
  CHECK(other_wipe(&other) == OTHER_WRONG_HARDWARE && other_abort(&other) == OTHER_WRONG_HARDWARE);
  CHECK(other_irq_enable(&other, 1) == OTHER_WRONG_HARDWARE && !other_ready(&other));
  CHECK(other_divide(&device, ALL(six), ALL(six), ALL(r)) == OTHER_WRONG_HARDWARE); /* The type is shared. */
  CHECK(machine_writes == writes);
}

static void lengths_are_checked_before_anything_is_sent(void) {
  static const uint8_t too_large[] = {0x10, 0, 0, 0, 0, 0, 0}, too_long[] = {1, 0, 0, 0, 0, 0, 0, 0};
  const unsigned long writes = machine_writes;
  CHECK(core_divide(&device, ALL(too_large), ALL(three), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, ALL(six), ALL(too_long), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, NULL, 0, ALL(three), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, six, 0, ALL(three), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(NULL, ALL(six), ALL(three), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, NULL, 1, ALL(three), ALL(r)) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, ALL(six), ALL(three), NULL, sizeof r) == CORE_BAD_LENGTH);
  CHECK(core_divide(&device, ALL(six), ALL(three), r, 0) == CORE_BAD_LENGTH);
  CHECK(machine_writes == writes);
}

static void a_result_is_whole_or_zero(void) {
  uint8_t small[6], shared[7];
  CHECK(core_divide(&device, ALL(six), ALL(three), small, 1) == CORE_OK && small[0] == 2);
  CHECK(core_divide(&device, ALL(secret), ALL(one), ALL(small)) == CORE_BAD_LENGTH);
  CHECK(!memcmp(small, nothing, sizeof small));
  CHECK(core_divide(&device, ALL(six), ALL(zero), ALL(r)) == CORE_DIVIDE_BY_ZERO && !memcmp(r, nothing, sizeof r));
  memcpy(shared, secret, sizeof shared);
  CHECK(core_divide(&device, ALL(shared), ALL(one), ALL(shared)) == CORE_OK && !memcmp(shared, secret, 7));
}

static void the_halves_come_in_order(void) {
  CHECK(core_divide_finish(&device, ALL(r)) == CORE_WRONG_ORDER);
  CHECK(core_divide_start(&device, ALL(six), ALL(three)) == CORE_OK);
  CHECK(core_divide_start(&device, ALL(one), ALL(one)) == CORE_WRONG_ORDER);
  CHECK(!machine_sleep(1000) && core_ready(&device));
  CHECK(core_irq_enable(&device, 1) == CORE_OK && machine_sleep(0));
  CHECK(core_irq_clear(&device) == CORE_OK && !machine_sleep(10));
  CHECK(core_divide_finish(&device, ALL(r)) == CORE_OK && !memcmp(r, two, sizeof r));
  CHECK(core_divide_start(&device, ALL(one), ALL(one)) == CORE_OK && core_abort(&device) == CORE_OK);
  CHECK(core_divide_finish(&device, ALL(r)) == CORE_WRONG_ORDER && !machine_sleep(1000));
}

static void a_slow_core_times_out(void) {
  CHECK(!machine_sleep(40));
  device.timeout = 2;
  CHECK(core_divide(&device, ALL(secret), ALL(one), ALL(r)) == CORE_TIMEOUT && !memcmp(r, nothing, sizeof r));
  device.timeout = CORE_DEFAULT_TIMEOUT;
}

static void two_handles_take_turns(void) {
  core_device second;
  CHECK(core_init_with(&second, machine_read, machine_write, NULL) == CORE_OK);
  CHECK(core_divide_start(&device, ALL(six), ALL(three)) == CORE_OK);
  CHECK(core_divide(&second, ALL(one), ALL(one), ALL(r)) == CORE_BUSY);
  CHECK(core_divide_finish(&second, ALL(r)) == CORE_WRONG_ORDER);
  core_device copy = device;
  CHECK(core_divide_finish(&device, ALL(r)) == CORE_OK && !memcmp(r, two, sizeof r));
  CHECK(core_divide_start(&second, ALL(one), ALL(one)) == CORE_OK);
  CHECK(core_ready(&copy) && core_divide_finish(&copy, ALL(r)) == CORE_BUS_ERROR);
  CHECK(core_ready(&second) && core_divide_finish(&second, ALL(r)) == CORE_BUS_ERROR);
  CHECK(core_divide(&second, ALL(six), ALL(three), ALL(r)) == CORE_OK);
}

/* Memory stands in for the registers, which shows what the default access functions do. */
static void registers_are_memory_mapped_by_default(void) {
  uint32_t window[64] = {CORE_CORE_ID, CORE_OPTIONS_ID, 32 << CORE_STATUS_IN_FREE_SHIFT};
  core_device mapped;
  CHECK(core_init(&mapped, (uintptr_t)window) == CORE_OK && window[CORE_REG_CONTROL / 4] == CORE_CONTROL_ABORT);
  CHECK(core_divide_start(&mapped, ALL(one), ALL(secret)) == CORE_BUS_ERROR); /* Its SEQUENCE does not count. */
  CHECK(window[CORE_REG_DATA_IN / 4] == 0x5ec2e79b && window[CORE_REG_DATA_LAST / 4] == 0x0c47a1);
}

int main(void) {
  void (*const tests[])(void) = {
      wrong_hardware_is_left_alone, lengths_are_checked_before_anything_is_sent,
      a_result_is_whole_or_zero,    the_halves_come_in_order,
      a_slow_core_times_out,        two_handles_take_turns,
      registers_are_memory_mapped_by_default,
  };
  CHECK(core_init_with(&device, machine_read, machine_write, NULL) == CORE_OK);
  for (size_t i = 0; i < sizeof tests / sizeof tests[0]; i++) {
    tests[i]();
    still_works();
  }
  puts("passed");
  return 0;
}
