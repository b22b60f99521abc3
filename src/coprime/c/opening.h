/* SPDX-License-Identifier: Apache-2.0
 *
 * Opening a bundle of one core.
 */
#ifndef BUNDLE_OPENING_H
#define BUNDLE_OPENING_H

#include "device.h"

/* Checks the identity of the hardware at the address `base`, and resets it. The address must be that of
 * device memory: uncached, in order, and with no merging of writes. The interrupt is left disabled.
 * Nothing is written to hardware that is not this bundle's. */
COPRIME_MUST_CHECK coprime_result bundle_init(coprime_device *device, uintptr_t base);

/* The same, but every access goes through your two functions, which are given `context`. */
COPRIME_MUST_CHECK coprime_result bundle_init_with(coprime_device *device, coprime_reader *read_register,
    coprime_writer *write_register, void *context);

#endif
