/* SPDX-License-Identifier: Apache-2.0
 *
 * Finding the core for a job, and drawing randomness.
 */
#include "units.h"

CP_PRIVATE coprime_result cp_find(coprime_device *device, cp_job job, size_t variant, cp_unit *unit) {
  if (!device) return COPRIME_BAD_LENGTH;
  coprime_device *asked = device;
  for (size_t i = 0; asked; asked = i < CP_MOST_ATTACHED ? device->attached[i++] : NULL) {
    if (!asked->core) return COPRIME_WRONG_HARDWARE;
    for (unit->device = asked; unit->device; unit->device = unit->device == asked ? asked->members : unit->device->next) {
      const cp_core *core = unit->device->core;
      unit->calls = core && core->offers ? core->offers(job, variant) : NULL;
      if (unit->calls) return COPRIME_OK;
    }
  }
  return COPRIME_UNSUPPORTED;
}

CP_PRIVATE coprime_result cp_draw(const coprime_device *device, uint8_t *bytes, size_t len) {
  if (device->random && device->random(device->random_context, bytes, len) == 0) return COPRIME_OK;
  cp_clear(bytes, len);
  return COPRIME_NO_RANDOMNESS;
}
