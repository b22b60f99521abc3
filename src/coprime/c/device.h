/* SPDX-License-Identifier: Apache-2.0
 *
 * The calls that every bundle has.
 */
#ifndef BUNDLE_DEVICE_H
#define BUNDLE_DEVICE_H

#include "coprime.h"

/* The shared types and results, under this bundle's name. */
typedef coprime_device bundle_device;
typedef coprime_result bundle_result;
typedef coprime_reader bundle_reader;
typedef coprime_writer bundle_writer;
#define BUNDLE_OK COPRIME_OK
#define BUNDLE_NO_INVERSE COPRIME_NO_INVERSE
#define BUNDLE_DIVIDE_BY_ZERO COPRIME_DIVIDE_BY_ZERO
#define BUNDLE_BAD_OPERAND COPRIME_BAD_OPERAND
#define BUNDLE_BAD_FRAME COPRIME_BAD_FRAME
#define BUNDLE_FAULT COPRIME_FAULT
#define BUNDLE_BAD_LENGTH COPRIME_BAD_LENGTH
#define BUNDLE_WRONG_HARDWARE COPRIME_WRONG_HARDWARE
#define BUNDLE_WRONG_ORDER COPRIME_WRONG_ORDER
#define BUNDLE_TIMEOUT COPRIME_TIMEOUT
#define BUNDLE_BUS_ERROR COPRIME_BUS_ERROR
#define BUNDLE_BAD_SIGNATURE COPRIME_BAD_SIGNATURE
#define BUNDLE_ZERO_RESULT COPRIME_ZERO_RESULT
#define BUNDLE_BUSY COPRIME_BUSY
#define BUNDLE_BAD_NONCE COPRIME_BAD_NONCE
#define BUNDLE_UNSUPPORTED COPRIME_UNSUPPORTED
#define BUNDLE_NO_RANDOMNESS COPRIME_NO_RANDOMNESS

/* Checks the identity of the hardware at the address `base`, and resets it. The address must be that of
 * device memory: uncached, in order, and with no merging of writes. The interrupt is left disabled.
 * Nothing is written to hardware that is not this bundle's. */
COPRIME_MUST_CHECK coprime_result bundle_init(coprime_device *device, uintptr_t base);

/* The same, but every access goes through your two functions, which are given `context`. */
COPRIME_MUST_CHECK coprime_result bundle_init_with(coprime_device *device, coprime_reader *read_register,
    coprime_writer *write_register, void *context);

/* Resets the core, dropping any handle's operation. Its memories may keep their contents: see wipe. */
coprime_result bundle_abort(coprime_device *device);

/* Aborts, then overwrites all that the core and its interface hold of earlier operations. */
COPRIME_MUST_CHECK coprime_result bundle_wipe(coprime_device *device);

/* Nonzero once the finish of a started operation will not wait: its answer is there, or it has been lost. */
int bundle_ready(coprime_device *device);

/* Whether an answer raises the interrupt. It stays raised until finish or irq_clear. */
coprime_result bundle_irq_enable(coprime_device *device, int enable);

/* For a handler that leaves finish until later. */
coprime_result bundle_irq_clear(coprime_device *device);

#endif
