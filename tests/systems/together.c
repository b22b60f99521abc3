/* SPDX-License-Identifier: Apache-2.0
 *
 * The small system through its one driver. `known.h` has a key, a message and its PSS signature.
 */
#include "known.h"
#include "machine.h"
#include "sys.h"

static unsigned frames[SYS_CORES];
static uint32_t spoilt = 1; /* The address whose reads are wrong */

static uint32_t read_word(void *context, uint32_t offset) { return machine_read(context, offset) ^ (offset == spoilt); }

static void write_word(void *context, uint32_t offset, uint32_t value) {
  frames[offset >> 8] += (offset & 0xff) == SYS_REG_DATA_LAST;
  machine_write(context, offset, value);
}

static void nothing_is_written_unless_every_core_is_right(sys_system *system) {
  for (uint32_t core = 0; core < SYS_CORES; core++) {
    spoilt = 0x100 * core + SYS_REG_OPTIONS_ID;
    CHECK(sys_init_with(system, read_word, write_word, NULL) == COPRIME_WRONG_HARDWARE);
    CHECK(sys_wipe(&system->device) == COPRIME_WRONG_HARDWARE && sys_wipe(&system->divider) == COPRIME_WRONG_HARDWARE);
  }
  spoilt = 1;
  CHECK(machine_writes == 0);
}

static void a_scheme_finds_its_cores(sys_system *system) {
  const coprime_rsa_key key = {{ALL(n)}, {ALL(e)}, {0}, {0}, {0}, {0}, {0}};
  uint8_t found[32];

  CHECK(sys_digest(&system->device, COPRIME_SHA256, ALL(message), ALL(found)) == COPRIME_OK);
  CHECK(memcmp(found, digest, 32) == 0 && frames[1] == 1);
  CHECK(sys_rsa_pss_verify(&system->device, &key, COPRIME_SHA256, 16, ALL(found), ALL(signature)) == COPRIME_OK);
  CHECK(frames[0] == 0 && frames[1] == 3 && frames[2] == 1);
  found[7] ^= 1;
  CHECK(sys_rsa_pss_verify(&system->device, &key, COPRIME_SHA256, 16, ALL(found), ALL(signature)) ==
        COPRIME_BAD_SIGNATURE);
  CHECK(sys_digest(&system->device, COPRIME_SHA3_256, ALL(message), ALL(found)) == COPRIME_UNSUPPORTED);
}

static void a_command_refuses_another_cores_handle(sys_system *system) {
  const unsigned long before = machine_writes;
  uint8_t found[32];
  CHECK(sys_hash_sha256(&system->rsa, ALL(message), ALL(found)) == COPRIME_WRONG_HARDWARE);
  CHECK(sys_hash_sha256(&system->device, ALL(message), ALL(found)) == COPRIME_WRONG_HARDWARE);
  CHECK(machine_writes == before);
}

static void the_cores_work_at_once(sys_system *system) {
  const uint8_t one[] = {1}, b[] = {0x53};
  uint8_t r[sizeof n], found[32], inverse[1];

  CHECK(sys_irq_enable(&system->device, 1) == COPRIME_OK && !machine_sleep(10));
  CHECK(sys_rsa_public_start(&system->rsa, ALL(n), ALL(e), ALL(signature)) == COPRIME_OK);
  CHECK(sys_hash_sha256(&system->hash, ALL(message), ALL(found)) == COPRIME_OK && memcmp(found, digest, 32) == 0);
  CHECK(sys_divider_divide_start(&system->divider, ALL(one), ALL(b)) == COPRIME_OK);
  CHECK(machine_sleep(100) && sys_ready(&system->device) && !sys_ready(&system->rsa));
  CHECK(sys_abort(&system->hash) == COPRIME_OK); /* That leaves the other two alone. */
  CHECK(sys_divider_divide_finish(&system->divider, ALL(inverse)) == COPRIME_OK && inverse[0] == 0xca);
  CHECK(!machine_sleep(1) && machine_sleep(100000));
  CHECK(sys_rsa_public_finish(&system->rsa, ALL(r)) == COPRIME_OK && memcmp(r, opened, sizeof r) == 0);
  CHECK(!machine_sleep(10));
}

static void a_wipe_reaches_every_core(sys_system *system) {
  memset(frames, 0, sizeof frames);
  CHECK(sys_wipe(&system->device) == COPRIME_OK && frames[0] && frames[1] && frames[2]);
}

static void above_the_cores_only_a_write_is_refused(void) {
  for (uint32_t offset = 0x100 * SYS_CORES; offset < 0x1000; offset += 4) CHECK(machine_read(NULL, offset) == 0);
  CHECK(machine_simulation_bus_errors(MACHINE) == 0);
  for (uint32_t core = SYS_CORES; core < 16; core++) machine_write(NULL, 0x100 * core + SYS_REG_DATA_IN, 1);
  CHECK(machine_simulation_bus_errors(MACHINE) == 16 - SYS_CORES);
  for (uint32_t core = 0; core < SYS_CORES; core++) {
    CHECK(!(machine_read(NULL, 0x100 * core + SYS_REG_STATUS) & (SYS_STATUS_BUSY | SYS_STATUS_ERROR)));
  }
}

static void mapped_registers_are_found_at_their_offsets(sys_system *system) {
  static uint32_t memory[0x400] = {[0x00] = SYS_DIVIDER_CORE_ID, SYS_DIVIDER_OPTIONS_ID,
      [0x40] = SYS_HASH_CORE_ID, SYS_HASH_OPTIONS_ID, [0x80] = SYS_RSA_CORE_ID, SYS_RSA_OPTIONS_ID};
  CHECK(sys_init(system, (uintptr_t)memory) == COPRIME_OK && memory[0x80 + SYS_REG_CONTROL / 4] == SYS_CONTROL_ABORT);
}

int main(void) {
  sys_system system;
  nothing_is_written_unless_every_core_is_right(&system);
  CHECK(sys_init_with(&system, read_word, write_word, NULL) == COPRIME_OK);
  a_scheme_finds_its_cores(&system);
  a_command_refuses_another_cores_handle(&system);
  the_cores_work_at_once(&system);
  a_wipe_reaches_every_core(&system);
  above_the_cores_only_a_write_is_refused();
  mapped_registers_are_found_at_their_offsets(&system);
  return puts("passed") < 0;
}
