/* SPDX-License-Identifier: Apache-2.0
 *
 * Linux's Userspace I/O. Mapping the device gives the registers. Writing a 1 to it unmasks the interrupt, which the
 * kernel masks again when it comes; then every open file can be read once.
 *
 * Core i is locked by byte i of the device. The kernel drops the lock of a process that dies, and the driver then
 * resets the core if that process has left an operation in it.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* For locks that belong to an open file */
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "uio.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
  CP_MAPPED_BYTES = 4096,
  CP_FIRST_LOOKS = 8,       /* A short operation is over before a system call would be. */
  CP_LONGEST_SLEEP_MS = 50, /* A core that is reset raises no interrupt. */
  CP_PAUSE_NS = 100000
};

/* ---- Locks ---- */

/* F_WRLCK or F_UNLCK on the bytes from `first`. Returns 0 if that was done. */
static int cp_lock_bytes(int file, short kind, int first, int count) {
  struct flock range;
  memset(&range, 0, sizeof range);
  range.l_type = kind;
  range.l_whence = SEEK_SET;
  range.l_start = first;
  range.l_len = count;
  while (fcntl(file, F_OFD_SETLKW, &range) != 0) {
    if (errno != EINTR) return -1;
  }
  return 0;
}

static int cp_uio_lock(void *context) {
  bundle_uio_core *const core = (bundle_uio_core *)context;
  /* A child shares its parent's open file, so the lock would not keep the two apart. */
  if (getpid() != core->opener || pthread_mutex_lock(&core->mutex) != 0) return -1;
  if (core->depth == 0 && cp_lock_bytes(core->file, F_WRLCK, core->number, 1) != 0) {
    pthread_mutex_unlock(&core->mutex);
    return -1;
  }
  core->depth++;
  return 0;
}

static void cp_uio_unlock(void *context) {
  bundle_uio_core *const core = (bundle_uio_core *)context;
  if (--core->depth == 0) cp_lock_bytes(core->file, F_UNLCK, core->number, 1);
  pthread_mutex_unlock(&core->mutex);
}

/* ---- Sleeping ---- */

static uint64_t cp_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void cp_await_interrupt(int file) {
  struct pollfd watched = {file, POLLIN, 0};
  uint32_t word = 1;
  if (write(file, &word, sizeof word) != sizeof word || poll(&watched, 1, CP_LONGEST_SLEEP_MS) != 1) return;
  if (read(file, &word, sizeof word) != sizeof word) return; /* The count of interrupts is of no use here. */
}

/* A working core answers within `timeout` cycles, so at 1 MHz or more it does so before this gives up. */
static void cp_uio_sleep(void *context, coprime_device *device) {
  const struct timespec pause = {0, CP_PAUSE_NS};

  for (int i = 0; i < CP_FIRST_LOOKS; i++) {
    if (bundle_ready(device)) return;
  }
  const uint64_t deadline = cp_microseconds() + device->timeout;
  bundle_irq_enable(device, 1);
  for (;;) {
    cp_await_interrupt(((bundle_uio_core *)context)->file);
    if (bundle_ready(device) || cp_microseconds() >= deadline) break;
    /* The device has no interrupt, or another core holds it up until that one's caller has run. */
    nanosleep(&pause, NULL);
  }
  bundle_irq_enable(device, 0);
}

/* ---- Opening ---- */

static int cp_open_core(bundle_uio_core *core, int number, const char *path) {
  pthread_mutexattr_t kind;
  struct stat facts;

  const int file = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0) return errno;
  int error = fstat(file, &facts) != 0 ? errno : S_ISCHR(facts.st_mode) ? pthread_mutexattr_init(&kind) : ENODEV;
  if (error == 0) {
    error = pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
    if (error == 0) error = pthread_mutex_init(&core->mutex, &kind);
    pthread_mutexattr_destroy(&kind);
  }
  if (error != 0) {
    close(file);
    return error;
  }
  core->file = file;
  core->number = number;
  core->opener = getpid();
  return 0;
}

/* Returns 0, or the value for errno. */
static int cp_open_device(bundle_uio *uio, const char *path) {
  for (int i = 0; i < BUNDLE_UIO_CORES; i++) {
    const int error = cp_open_core(&uio->cores[i], i, path);
    if (error != 0) return error;
  }
  const int file = uio->cores[0].file;
  void *const registers = mmap(NULL, CP_MAPPED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (registers == MAP_FAILED) return errno;
  uio->registers = registers;

  /* Init resets the cores, so it needs them all. The kernel grants the range whole, so this holds up no one. */
  if (cp_lock_bytes(file, F_WRLCK, 0, BUNDLE_UIO_CORES) != 0) return errno;
  const coprime_result opened = bundle_init(uio->handle, (uintptr_t)registers);
  cp_lock_bytes(file, F_UNLCK, 0, BUNDLE_UIO_CORES);
  if (opened != COPRIME_OK) return ENODEV;

#ifdef BUNDLE_SYSTEM_H
  coprime_device *device = uio->handle->device.members;
#else
  coprime_device *device = uio->handle;
#endif
  for (bundle_uio_core *core = uio->cores; device; device = device->next, core++) {
    if (bundle_use_lock(device, cp_uio_lock, cp_uio_unlock, core) != COPRIME_OK) return ENODEV;
    if (bundle_use_sleep(device, cp_uio_sleep, core) != COPRIME_OK) return ENODEV;
  }
  return 0;
}

coprime_result bundle_uio_open(bundle_uio *uio, bundle_uio_handle *handle, const char *path) {
  int error = EINVAL;
  if (uio) {
    memset(uio, 0, sizeof *uio);
    uio->handle = handle;
    if (handle && path) error = cp_open_device(uio, path);
  }
  if (error == 0) return COPRIME_OK;
  bundle_uio_close(uio);
  errno = error;
  return COPRIME_WRONG_HARDWARE;
}

void bundle_uio_close(bundle_uio *uio) {
  if (!uio) return;
  if (uio->handle) memset(uio->handle, 0, sizeof *uio->handle);
  if (uio->registers) munmap(uio->registers, CP_MAPPED_BYTES);
  for (bundle_uio_core *core = uio->cores; core != uio->cores + BUNDLE_UIO_CORES && core->opener != 0; core++) {
    close(core->file);
    if (core->opener == getpid()) pthread_mutex_destroy(&core->mutex);
  }
  memset(uio, 0, sizeof *uio);
}
