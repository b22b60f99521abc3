/* SPDX-License-Identifier: Apache-2.0
 *
 * The firmware of `run --cpu`: it makes one call of the driver `core`, and times it. The call and its
 * arguments are at the start of the memory outside, and the outcome goes there. system/jobs.py lays that out.
 */
#include "core.h"
#include "runtime.h"

struct job {
  uint32_t result, cycles;
  uint32_t call;
  uint32_t settling_cycles; /* After a reset the core may be busy for so long, wiping itself. */
  struct {
    void *data;
    size_t size;
  } arguments[];
};

/* calls.h has a line CALL(number, function, arguments...) for each of the driver's calls. */
#define ARRAY(i) job->arguments[i].data, job->arguments[i].size
#define NUMBER(i) job->arguments[i].size
#define CALL(number, function, ...)          \
  case number:                               \
    start = CYCLES();                        \
    result = function(&device, __VA_ARGS__); \
    job->cycles = CYCLES() - start;          \
    break;

void run(void) {
  struct job *const job = (struct job *)MEMORY_BASE;
  coprime_device device;
  coprime_result result = core_init(&device, CORE_BASE);
  uint32_t start = CYCLES();

  while (CYCLES() - start < job->settling_cycles) continue;
  if (result == COPRIME_OK) {
    switch (job->call) {
#include "calls.h"
    }
  }
  job->result = result;
}
