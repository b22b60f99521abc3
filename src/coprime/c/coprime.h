/* SPDX-License-Identifier: Apache-2.0
 *
 * The types that every bundle shares, so that one program handles all its cores alike.
 */
#if defined(COPRIME_H) && COPRIME_H != 1
#error "These drivers come from different releases of coprime: generate them again with one."
#endif
#ifndef COPRIME_H
#define COPRIME_H 1 /* Rises whenever a type that bundles share is changed. */

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define COPRIME_MUST_CHECK __attribute__((warn_unused_result))
#else
#define COPRIME_MUST_CHECK
#endif

typedef enum {
  COPRIME_OK = 0,

  /* The core's own statuses. The driver too answers BAD_OPERAND, for a value that it knows to be bad. */
  COPRIME_NO_INVERSE = 1,
  COPRIME_DIVIDE_BY_ZERO = 2,
  COPRIME_BAD_OPERAND = 3,
  COPRIME_BAD_FRAME = 4,
  COPRIME_FAULT = 5,

  COPRIME_BAD_LENGTH = 16,     /* An operand is empty, null or too long, or a count or a size is wrong. */
  COPRIME_WRONG_HARDWARE = 17, /* The device is not this bundle's, or its init failed. */
  COPRIME_WRONG_ORDER = 18,    /* A start before the last finish, or a finish without its start. */
  COPRIME_TIMEOUT = 19,        /* The core did not answer in time, and has been reset. */
  COPRIME_BUS_ERROR = 20,      /* Something else touched the core, or a word went astray. It has been reset. */
  COPRIME_BAD_SIGNATURE = 21,
  COPRIME_ZERO_RESULT = 22,
  COPRIME_BUSY = 23,          /* The core is working for another handle, and has been left alone. */
  COPRIME_BAD_NONCE = 24,     /* The key is good, and the nonce must be drawn again. */
  COPRIME_UNSUPPORTED = 25,   /* No core at hand has this hash, this curve or a key of this size. */
  COPRIME_NO_RANDOMNESS = 26  /* The call needs a source of randomness, and there is none or it failed. */
} coprime_result;

/* Access to one 32-bit register, at a byte offset. */
typedef uint32_t coprime_reader(void *context, uint32_t offset);
typedef void coprime_writer(void *context, uint32_t offset, uint32_t value);

/* Fills `bytes` from a generator that is fit for keys. Returns 0 if it did. */
typedef int coprime_random(void *context, uint8_t *bytes, size_t len);

/* A recursive lock. Taking it returns 0, or anything else if it could not be had. */
typedef int coprime_lock(void *context);
typedef void coprime_unlock(void *context);

/* Returns when the device's answer may be there. */
struct coprime_device;
typedef void coprime_sleep(void *context, struct coprime_device *device);

/* A handle on one core, or on all the cores of a system. */
typedef struct coprime_device {
  /* How often STATUS is read in any one wait before a call gives up. It may be changed after init. */
  uint32_t timeout;

  /* The rest is the driver's. */
  const struct cp_core *core;            /* Null unless init succeeded */
  const struct cp_core *opener;          /* The same; but in a system, the system's */
  struct coprime_device *members, *next; /* A system's first core, and the one after this */
  coprime_reader *read_register;
  coprime_writer *write_register;
  void *context;
  struct coprime_device *attached[4];
  coprime_random *random;
  void *random_context;
  coprime_lock *lock;
  coprime_unlock *unlock;
  coprime_sleep *sleep;
  void *lock_context, *sleep_context;

  /* The operation under way */
  const struct cp_command *started;
  uint32_t holds_lock;
  coprime_result failure; /* Once it is set, the operation makes no more accesses. */
  uint32_t sequence;      /* What SEQUENCE holds if nothing else has touched the core */
  uint32_t room;          /* Words that may be written before STATUS is read again */
  uint32_t word, filled;  /* The word that is being built, and how many of its bits are in use */
  uint32_t is_streaming, streamed; /* Whether the last field is open; its bytes in the current beat */
  uint32_t steps;                  /* Of a command whose time grows with an operand */
  uint32_t numbers[6];             /* Those of the first beat, from which lengths follow */
} coprime_device;

#endif
