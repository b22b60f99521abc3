/* SPDX-License-Identifier: Apache-2.0
 *
 * One simulated device for several processes, and a model of what Linux's UIO does with its interrupt.
 *
 * A thread of the first process owns the simulation. Every access reaches it through shared memory, one at a time, as
 * on a bus. Opening, mapping and locking are the real kernel's, on an ordinary file. Include this before the port.
 */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "machine.h"
#include "sys.h"

typedef enum { READ, WRITE, UNMASK, IDLE } request;

static struct {
  pthread_mutex_t bus;
  sem_t asked, answered;
  request kind;
  uint32_t address, word;
  int is_unmasked, has_no_interrupt, is_dead;
  uint32_t interrupts;
  unsigned long status_reads, overlaps;
} *kernel;

static void *serve(void *unused) {
  for (;;) {
    while (sem_wait(&kernel->asked) != 0) continue;
    const uint32_t address = kernel->address;
    if (kernel->kind == READ) kernel->word = machine_read(NULL, address);
    if (kernel->kind == WRITE) machine_write(NULL, address, kernel->word);
    if (kernel->kind == UNMASK) kernel->is_unmasked = 1;
    if (kernel->kind == READ && address % 0x100 == SYS_REG_STATUS) {
      kernel->status_reads++;
      if (kernel->is_dead) kernel->word &= ~SYS_STATUS_OUT_VALID;
    }
    if (kernel->kind == WRITE && address == 0x100 + SYS_REG_DATA_LAST) {
      kernel->overlaps += (machine_read(NULL, 0x200 + SYS_REG_STATUS) & SYS_STATUS_BUSY) != 0;
    }
    if (machine_sleep(kernel->kind == IDLE ? 2000 : 0) && kernel->is_unmasked) {
      kernel->is_unmasked = 0;
      kernel->interrupts++;
    }
    if (kernel->kind == IDLE) kernel->word = kernel->interrupts;
    sem_post(&kernel->answered);
  }
  return unused;
}

static uint32_t ask(request kind, uint32_t address, uint32_t word) {
  pthread_mutex_lock(&kernel->bus);
  kernel->kind = kind, kernel->address = address, kernel->word = word;
  sem_post(&kernel->asked);
  while (sem_wait(&kernel->answered) != 0) continue;
  word = kernel->word;
  pthread_mutex_unlock(&kernel->bus);
  return word;
}

static void boot_kernel(void) {
  pthread_mutexattr_t shared;
  pthread_t server;

  kernel = mmap(NULL, sizeof *kernel, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  CHECK(kernel != MAP_FAILED && pthread_mutexattr_init(&shared) == 0);
  CHECK(pthread_mutexattr_setpshared(&shared, PTHREAD_PROCESS_SHARED) == 0 && pthread_mutex_init(&kernel->bus, &shared) == 0);
  CHECK(sem_init(&kernel->asked, 1, 0) == 0 && sem_init(&kernel->answered, 1, 0) == 0);
  CHECK(pthread_create(&server, NULL, serve, NULL) == 0);
}

static uint32_t bus_read(void *context, uint32_t address) { return (void)context, ask(READ, address, 0); }
static void bus_write(void *context, uint32_t address, uint32_t word) { (void)context, ask(WRITE, address, word); }

/* ---- What the port calls ---- */

static uint32_t interrupts_seen[256]; /* By each open file */

/* The file "uio0" is the device, and "uio1" is another's. */
static int uio_fstat(int file, struct stat *facts) {
  const int result = fstat(file, facts);
  if (facts->st_size == 4096) facts->st_mode = S_IFCHR;
  return result;
}

static coprime_result uio_init(sys_system *system, uintptr_t mapped) {
  return *(const char *)mapped == '0' ? sys_init_with(system, bus_read, bus_write, NULL) : sys_init(system, mapped);
}

static ssize_t uio_write(int file, const uint32_t *word, size_t len) {
  CHECK(file >= 0 && len == 4 && *word == 1);
  if (kernel->has_no_interrupt) return ask(IDLE, 0, 0), errno = EIO, -1;
  return ask(UNMASK, 0, 0), 4;
}

/* Its clock is the simulation's, at 1 MHz. */
static int uio_poll(struct pollfd *watched, nfds_t count, int milliseconds) {
  CHECK(count == 1 && watched->events == POLLIN && milliseconds > 0);
  for (; milliseconds > 0; milliseconds -= 2) {
    if (ask(IDLE, 0, 0) != interrupts_seen[watched->fd]) return 1;
  }
  return 0;
}

static ssize_t uio_read(int file, uint32_t *word, size_t len) {
  CHECK(len == 4);
  *word = interrupts_seen[file] = ask(IDLE, 0, 0);
  return 4;
}

#define fstat uio_fstat
#define sys_init uio_init
#define write uio_write
#define poll uio_poll
#define read uio_read
