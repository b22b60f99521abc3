/* SPDX-License-Identifier: Apache-2.0
 *
 * Opening a bundle of one core.
 */
#include "opening.h"

#include "frames.h"

coprime_result bundle_init_with(coprime_device *device, coprime_reader *read_register,
    coprime_writer *write_register, void *context) {
  if (!device) return COPRIME_BAD_LENGTH;
  const coprime_result result = cp_identify(device, cp_own_core(), read_register, write_register, context);
  if (result == COPRIME_OK) cp_adopt(device, cp_own_core());
  return result;
}

coprime_result bundle_init(coprime_device *device, uintptr_t base) {
#ifdef BUNDLE_SIMULATION_H /* As in the library that simulation/Makefile builds */
  return bundle_init_with(device, bundle_simulation_read, bundle_simulation_write, bundle_simulation_at(base));
#else
  return bundle_init_with(device, NULL, NULL, (void *)base);
#endif
}
