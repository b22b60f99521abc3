/* SPDX-License-Identifier: Apache-2.0
 *
 * Giving a device further cores, and randomness.
 */
#include "schemes.h"

#include "units.h"

coprime_result bundle_attach(coprime_device *device, coprime_device *other) {
  if (!device || !other) return COPRIME_BAD_LENGTH;
  if (!device->core || !other->core) return COPRIME_WRONG_HARDWARE;
  for (size_t i = 0; i < CP_MOST_ATTACHED; i++) {
    if (!device->attached[i]) device->attached[i] = other;
    if (device->attached[i] == other) return COPRIME_OK;
  }
  return COPRIME_BAD_LENGTH;
}

coprime_result bundle_use_random(coprime_device *device, coprime_random *random, void *context) {
  if (!device) return COPRIME_BAD_LENGTH;
  if (!device->core) return COPRIME_WRONG_HARDWARE;
  device->random = random;
  device->random_context = context;
  return COPRIME_OK;
}
