/* SPDX-License-Identifier: Apache-2.0
 *
 * What the C programs of the driver's tests have: a simulated bundle, and a way to fail.
 */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint64_t cycles, writes, refusals;
} machine_counts;

void machine_power_up(void);
uint32_t machine_read(void *context, uint32_t offset);
void machine_write(void *context, uint32_t offset, uint32_t value);
/* Runs the clock until the interrupt is raised, or for so many cycles. Returns the interrupt. */
int machine_sleep(uint32_t most_cycles);
machine_counts machine_so_far(void);

#ifdef __cplusplus
}
#endif

#define CHECK(condition) \
  ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

/* An array and its length, as the driver takes them. */
#define ALL(array) array, sizeof array / sizeof array[0]
