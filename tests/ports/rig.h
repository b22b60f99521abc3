/* SPDX-License-Identifier: Apache-2.0
 *
 * What the ports' tests stand on: a bus that counts frames and can spoil one. The bundle `sys` is either the system
 * `tls`, or one RSA core of 1,024 bits that can sign. With that one, all else must go to the library's software.
 */
#pragma once

#include "machine.h"
#include "sys.h"

/* Sets of cores. One that the bundle lacks is the empty set. */
#ifdef SYS_CORES
enum { HASH = 1, VERIFIER = 2, SIGNER = 0, LONG_VERIFIER = 2, CURVES = 4 };
static sys_system handle;
#define DEVICE (&handle.device)
#define EACH_CORE(each) for (coprime_device *each = handle.device.members; each; each = each->next)
#else
enum { HASH = 0, VERIFIER = 1, SIGNER = 1, LONG_VERIFIER = 0, CURVES = 0 };
static coprime_device handle;
#define DEVICE (&handle)
#define EACH_CORE(each) for (coprime_device *each = &handle; each; each = NULL)
#endif

typedef enum { SOUND, REPORTS_A_FAULT, NEVER_ANSWERS, FLIPS_A_BIT, TROUBLES } trouble;

static unsigned busy_cores, frame_count, troubled_cores, working_cores;
static trouble present_trouble;

static uint32_t rig_read(void *context, uint32_t address) {
  const uint32_t word = machine_read(context, address), offset = address & 0xff;
  if (!(troubled_cores & working_cores & 1u << (address >> 8))) return word;
  if (present_trouble == FLIPS_A_BIT) return word ^ (offset == SYS_REG_DATA_OUT);
  if (offset != SYS_REG_STATUS) return word;
  if (present_trouble == NEVER_ANSWERS) return SYS_STATUS_BUSY;
  return SYS_STATUS_BUSY | SYS_STATUS_OUT_VALID | SYS_STATUS_OUT_LAST | COPRIME_FAULT << SYS_STATUS_RESULT_SHIFT |
         1u << SYS_STATUS_OUT_WORDS_SHIFT;
}

static void rig_write(void *context, uint32_t address, uint32_t word) {
  const unsigned core = 1u << (address >> 8);
  if ((address & 0xff) == SYS_REG_DATA_LAST) busy_cores |= core, working_cores |= core, frame_count++;
  if ((address & 0xff) == SYS_REG_CONTROL && word == SYS_CONTROL_ABORT) working_cores &= ~core;
  machine_write(context, address, word);
}

/* The cores that have been sent a frame since this was last asked. */
static unsigned used(void) {
  const unsigned cores = busy_cores;
  busy_cores = 0;
  return cores;
}

/* From now on these cores have this trouble, once they have been sent a frame. */
static void spoil(unsigned cores, trouble kind) {
  static uint32_t timeouts[16];
  size_t i = 0;
  EACH_CORE(each) {
    if (timeouts[i] == 0) timeouts[i] = each->timeout;
    each->timeout = kind == NEVER_ANSWERS && (cores >> i & 1) ? 2000 : timeouts[i];
    i++;
  }
  troubled_cores = kind == SOUND ? 0 : cores;
  working_cores = 0;
  present_trouble = kind;
}

/* Runs the statement under each trouble of these cores, if the bundle has them. */
#define UNDER_EACH_TROUBLE(cores, kind) \
  for (trouble kind = REPORTS_A_FAULT; spoil(cores, (cores) && kind < TROUBLES ? kind : SOUND), troubled_cores; kind++)

static uint8_t message[700];

static void open_rig(void) {
  for (size_t i = 0; i < sizeof message; i++) message[i] = (uint8_t)(i * 151 + (i >> 3));
  CHECK(sys_init_with(&handle, rig_read, rig_write, NULL) == COPRIME_OK);
}

static int close_rig(void) {
  CHECK(machine_simulation_bus_errors(MACHINE) == 0);
  return printf("passed, in %u frames\n", frame_count) < 0;
}
