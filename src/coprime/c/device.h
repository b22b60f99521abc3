/* SPDX-License-Identifier: Apache-2.0
 *
 * The calls that every bundle has. Given the handle of a whole system, each acts on all its cores.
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

/* Makes the handle safe for several threads: each operation holds the lock from its start to its finish. The lock
 * must be recursive, and every handle on a core must use the same. If it cannot be had, the call returns BUSY.
 * irq_enable, irq_clear and ready take no lock. Call this before the handle is shared; nulls take the lock away. */
COPRIME_MUST_CHECK coprime_result bundle_use_lock(coprime_device *device, coprime_lock *lock, coprime_unlock *unlock,
    void *context);

/* Has each finish call `sleep` once before it polls. That may wait for the interrupt until ready is nonzero. It may
 * also return sooner, and must do so in the end if no answer comes. Null takes it away. */
COPRIME_MUST_CHECK coprime_result bundle_use_sleep(coprime_device *device, coprime_sleep *sleep, void *context);

#endif
