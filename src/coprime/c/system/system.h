/* SPDX-License-Identifier: Apache-2.0
 *
 * Opening a system of several cores.
 */
#ifndef BUNDLE_SYSTEM_H
#define BUNDLE_SYSTEM_H

#include "device.h"

/* The driver's: how one core's accesses reach the functions that init_with was given. */
typedef struct {
  coprime_reader *read_register;
  coprime_writer *write_register;
  void *context;
  uint32_t offset;
} bundle_window;

/* The handles of the system and of its cores. It points into itself, so it must stay where init found it. */
typedef struct bundle_system bundle_system;

/* Checks the identity of every core at the address `base`, and resets them. The address must be that of device
 * memory: uncached, in order, and with no merging of writes. The interrupt is left disabled. Nothing is written
 * unless all the cores are this bundle's. */
COPRIME_MUST_CHECK coprime_result bundle_init(bundle_system *system, uintptr_t base);

/* The same, but every access goes through your two functions, which are given `context`. */
COPRIME_MUST_CHECK coprime_result bundle_init_with(bundle_system *system, coprime_reader *read_register,
    coprime_writer *write_register, void *context);

#endif
