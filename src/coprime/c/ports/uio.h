/* SPDX-License-Identifier: Apache-2.0
 *
 * The cores from a Linux program, through a UIO device. A call sleeps until the interrupt. Each core is locked for
 * the length of an operation, against other processes and other threads, which may use other cores meanwhile.
 * Link with -pthread. It has been tested against a model of the kernel's interface, and on no real kernel.
 */
#ifndef BUNDLE_UIO_H
#define BUNDLE_UIO_H

#include <pthread.h>
#include <sys/types.h>

#include "driver.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What init takes in this bundle. */
#ifdef BUNDLE_SYSTEM_H
typedef bundle_system bundle_uio_handle;
#define BUNDLE_UIO_CORES BUNDLE_CORES
#else
typedef coprime_device bundle_uio_handle;
#define BUNDLE_UIO_CORES 1
#endif

typedef struct {
  int file; /* Each core has the device open for itself: locks and counts of interrupts go by that. */
  int number;
  pid_t opener;
  unsigned depth; /* How often the thread that has `mutex` has taken it */
  pthread_mutex_t mutex;
} bundle_uio_core;

/* All of it is the port's. It must stay where it is until it is closed. */
typedef struct {
  bundle_uio_handle *handle;
  void *registers;
  bundle_uio_core cores[BUNDLE_UIO_CORES];
} bundle_uio;

/* In place of init. `path` is such as "/dev/uio0". It waits for other processes' operations, and disturbs none.
 * On any failure it returns WRONG_HARDWARE, and errno has the cause: ENODEV if the device is not this bundle's.
 * A child of fork must open the device again: on its parent's handle it gets BUSY. */
COPRIME_MUST_CHECK coprime_result bundle_uio_open(bundle_uio *uio, bundle_uio_handle *handle, const char *path);

/* No call may be under way. Later ones get WRONG_HARDWARE. */
void bundle_uio_close(bundle_uio *uio);

#ifdef __cplusplus
}
#endif

#endif
