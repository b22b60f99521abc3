/* SPDX-License-Identifier: Apache-2.0
 *
 * This bundle's RTL, simulated on a PC behind its bus. The library that the Makefile builds has the driver
 * too, and there init finds a simulated core at any address. So firmware needs nothing from this file, unless
 * it waits for the interrupt or counts cycles.
 *
 * The clock runs only during an access or a wait. One thread at a time may use a core.
 */
#ifndef BUNDLE_SIMULATION_H
#define BUNDLE_SIMULATION_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The core at an address. The first call for an address powers one up, with random state, and resets it. */
void *bundle_simulation_at(uintptr_t base);

/* One access on the bus. They are what init_with takes, with the core as its context. */
uint32_t bundle_simulation_read(void *core, uint32_t offset);
void bundle_simulation_write(void *core, uint32_t offset, uint32_t value);

/* Runs the clock until the interrupt is raised, or for so many cycles. Returns the interrupt. */
int bundle_simulation_wait(void *core, uint64_t most_cycles);

/* Holds `rst` for one cycle. */
void bundle_simulation_reset(void *core);

/* The cycles so far, which are those of a CPU that takes no time; and the accesses that got an error response. */
uint64_t bundle_simulation_cycles(void *core);
uint64_t bundle_simulation_bus_errors(void *core);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
