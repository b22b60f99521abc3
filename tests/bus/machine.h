/* SPDX-License-Identifier: Apache-2.0
 *
 * What the C programs of the driver's tests have: a simulated bundle, and a way to fail.
 */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine_simulation.h"

#define MACHINE machine_simulation_at(0)

static unsigned long machine_writes;

static inline uint32_t machine_read(void *context, uint32_t offset) {
  (void)context;
  return machine_simulation_read(MACHINE, offset);
}

static inline void machine_write(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  machine_writes++;
  machine_simulation_write(MACHINE, offset, value);
}

/* Runs the clock until the interrupt is raised, or for so many cycles. Returns the interrupt. */
static inline int machine_sleep(uint32_t most_cycles) { return machine_simulation_wait(MACHINE, most_cycles); }

#define CHECK(condition) \
  ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

/* An array and its length, as the driver takes them. */
#define ALL(array) array, sizeof array / sizeof array[0]
