/* SPDX-License-Identifier: Apache-2.0
 *
 * Processes and threads on one small system. Each checks its own answers, so one that gets another's fails.
 * `known.h` has n, e, and for each worker an x, its power, and its SHA-256.
 */
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "kernel.h"
/* The port, over that model */
#include "known.h"
#include "sys_uio.c"

enum { WORKERS = 3, ROUNDS = 6 };

static sys_system cores;
static sys_uio uio;

static coprime_result raise_to_e(size_t worker) {
  uint8_t r[sizeof n];
  const coprime_result result = sys_rsa_public(&cores.rsa, ALL(n), ALL(e), ALL(xs[worker]), ALL(r));
  CHECK(result != COPRIME_OK || memcmp(r, powers[worker], sizeof r) == 0);
  return result;
}

static void *work(void *number) {
  const size_t worker = (size_t)number;
  coprime_hashing hashing;
  uint8_t digest[32];

  for (size_t round = 0; round < ROUNDS; round++) {
    CHECK(raise_to_e(worker) == COPRIME_OK);
    CHECK(sys_hash_begin(&hashing, &cores.device, COPRIME_SHA256) == COPRIME_OK);
    CHECK(sys_hash_update(&hashing, ALL(xs[worker])) == COPRIME_OK);
    if (round == worker) CHECK(sys_wipe(&cores.device) == COPRIME_OK);
    CHECK(sys_rsa_public(&cores.rsa, ALL(n), ALL(e), ALL(n), digest, 32) == COPRIME_BAD_OPERAND);
    CHECK(sys_hash_finish(&hashing, ALL(digest)) == COPRIME_OK && memcmp(digest, digests[worker], 32) == 0);
  }
  return NULL;
}

static void run_threads(void) {
  pthread_t threads[WORKERS];
  for (size_t i = 0; i < WORKERS; i++) CHECK(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
  for (size_t i = 0; i < WORKERS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

static void open_device(void) { CHECK(sys_uio_open(&uio, &cores, "uio0") == COPRIME_OK); }

/* A child that ends with this process, since that has the device. */
static pid_t spawn(void) {
  const pid_t child = fork();
  CHECK(child > 0 || (child == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0));
  return child;
}

static int status_of(pid_t child) {
  int status;
  CHECK(waitpid(child, &status, 0) == child);
  return status;
}

/* ---- A user's lock, as under an RTOS ---- */

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int depth, refuses;

static int lock(void *context) { return refuses || pthread_mutex_lock(context) != 0 || ++depth == 0; }
static void unlock(void *context) { CHECK(--depth >= 0 && pthread_mutex_unlock(context) == 0); }

static void threads_share_a_handle_under_a_users_lock(void) {
  uint8_t digest[32];

  CHECK(sys_init_with(&cores, bus_read, bus_write, NULL) == COPRIME_OK);
  CHECK(sys_use_lock(&cores.device, lock, NULL, &mutex) == COPRIME_BAD_LENGTH);
  CHECK(sys_use_lock(&cores.device, lock, unlock, &mutex) == COPRIME_OK);
  run_threads();

  /* An operation keeps one count of the lock until it is over, however it ends. */
  CHECK(depth == 0 && sys_hash_sha256_begin(&cores.hash) == COPRIME_OK && depth == 1);
  CHECK(sys_hash_sha256_begin(&cores.hash) == COPRIME_WRONG_ORDER && depth == 1);
  CHECK(sys_use_lock(&cores.device, NULL, NULL, NULL) == COPRIME_WRONG_ORDER);
  CHECK(sys_stream_update(&cores.hash, ALL(n)) == COPRIME_OK && depth == 1);
  CHECK(sys_hash_sha256_finish(&cores.hash, digest, 31) == COPRIME_BAD_LENGTH && depth == 1);
  CHECK(sys_hash_sha256_finish(&cores.hash, ALL(digest)) == COPRIME_OK && depth == 0);
  CHECK(sys_hash_sha256_begin(&cores.hash) == COPRIME_OK && sys_abort(&cores.device) == COPRIME_OK && depth == 0);
  CHECK(sys_hash_sha256_begin(&cores.hash) == COPRIME_OK);
  CHECK(sys_stream_update(&cores.hash, NULL, 1) == COPRIME_BAD_LENGTH && depth == 0);
  CHECK(sys_hash_sha256_begin(&cores.hash) == COPRIME_OK);
  bus_write(NULL, 0x100 + SYS_REG_CONTROL, SYS_CONTROL_ABORT);
  CHECK(sys_hash_sha256_finish(&cores.hash, ALL(digest)) == COPRIME_BUS_ERROR && depth == 0);
  refuses = 1;
  CHECK(raise_to_e(0) == COPRIME_BUSY && sys_wipe(&cores.device) == COPRIME_BUSY && depth == 0);
}

/* ---- Linux ---- */

static void what_is_not_the_device_is_refused(void) {
  static const struct {
    const char *path;
    int error;
  } wrong[] = {{"absent", ENOENT}, {"known.h", ENODEV}, {"uio1", ENODEV}, {NULL, EINVAL}};
  const int next_file = dup(1);

  close(next_file);
  for (size_t i = 0; i < 4; i++) {
    CHECK(sys_uio_open(&uio, &cores, wrong[i].path) == COPRIME_WRONG_HARDWARE && errno == wrong[i].error);
    CHECK(raise_to_e(0) == COPRIME_WRONG_HARDWARE);
  }
  CHECK(dup(1) == next_file);
}

static void a_call_sleeps_until_the_interrupt(void) {
  CHECK(raise_to_e(0) == COPRIME_OK); /* The core has now wiped itself after its reset. */
  const unsigned long reads = kernel->status_reads, interrupts = kernel->interrupts;
  CHECK(raise_to_e(0) == COPRIME_OK && kernel->interrupts == interrupts + 1);
  const unsigned long sleeping = kernel->status_reads - reads;
  CHECK(sys_use_sleep(&cores.rsa, NULL, NULL) == COPRIME_OK && raise_to_e(0) == COPRIME_OK);
  CHECK(kernel->status_reads - reads - sleeping > 4 * sleeping);
  CHECK(sys_use_sleep(&cores.rsa, cp_uio_sleep, &uio.cores[2]) == COPRIME_OK);

  kernel->has_no_interrupt = 1;
  CHECK(raise_to_e(1) == COPRIME_OK);
  kernel->has_no_interrupt = 0;

  const uint32_t timeout = cores.rsa.timeout;
  kernel->is_dead = 1, cores.rsa.timeout = 500;
  CHECK(raise_to_e(1) == COPRIME_TIMEOUT);
  kernel->is_dead = 0, cores.rsa.timeout = timeout;
}

static void processes_share_the_device(void) {
  pid_t children[2];
  for (size_t i = 0; i < 2; i++) {
    if ((children[i] = spawn()) != 0) continue;
    CHECK(raise_to_e(i) == COPRIME_BUSY); /* That handle is the parent's. */
    sys_uio_close(&uio);
    open_device();
    work((void *)i);
    _exit(0);
  }
  work((void *)2);
  CHECK(status_of(children[0]) == 0 && status_of(children[1]) == 0);
}

static void a_process_may_die_or_stall_in_an_operation(void) {
  uint8_t digest[32];
  int status;

  const pid_t child = spawn();
  if (child == 0) {
    sys_uio_close(&uio);
    open_device();
    CHECK(sys_rsa_public_start(&cores.rsa, ALL(n), ALL(e), ALL(xs[0])) == COPRIME_OK);
    raise(SIGSTOP);
  }
  CHECK(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
  const unsigned long overlaps = kernel->overlaps; /* It holds one core, and the others are free. */
  CHECK(sys_digest(&cores.device, COPRIME_SHA256, ALL(xs[1]), ALL(digest)) == COPRIME_OK && kernel->overlaps > overlaps);
  CHECK(kill(child, SIGKILL) == 0 && WIFSIGNALED(status_of(child)) && raise_to_e(1) == COPRIME_OK);
}

int main(void) {
  alarm(120);
  setbuf(stdout, NULL);
  boot_kernel();
  threads_share_a_handle_under_a_users_lock();
  what_is_not_the_device_is_refused();
  open_device();
  a_call_sleeps_until_the_interrupt();
  run_threads();
  processes_share_the_device();
  a_process_may_die_or_stall_in_an_operation();
  sys_uio_close(&uio);
  CHECK(raise_to_e(0) == COPRIME_WRONG_HARDWARE);
  return puts("passed") < 0;
}
