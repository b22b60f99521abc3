/* SPDX-License-Identifier: Apache-2.0
 *
 * Opening, resetting and wiping a core, and its interrupt.
 */
#include "device.h"

#include "bus.h"
#include "frames.h"

coprime_result bundle_init_with(coprime_device *device, coprime_reader *read_register,
    coprime_writer *write_register, void *context) {
  const cp_core *core = cp_own_core();

  if (!device) return COPRIME_BAD_LENGTH;
  device->timeout = core->timeout;
  device->core = NULL;
  device->read_register = read_register;
  device->write_register = write_register;
  device->context = context;
  cp_clear(device->attached, sizeof device->attached);
  device->random = NULL;
  device->random_context = NULL;
  device->started = NULL;
  if (!read_register != !write_register) return COPRIME_BAD_LENGTH;
  if (cp_read(device, BUNDLE_REG_CORE_ID) != core->core_id) return COPRIME_WRONG_HARDWARE;
  if (cp_read(device, BUNDLE_REG_OPTIONS_ID) != core->options_id) return COPRIME_WRONG_HARDWARE;
  device->core = core;
  cp_write(device, BUNDLE_REG_IRQ_ENABLE, 0);
  cp_abort(device);
  return COPRIME_OK;
}

coprime_result bundle_init(coprime_device *device, uintptr_t base) {
#ifdef BUNDLE_SIMULATION_H /* As in the library that simulation/Makefile builds */
  return bundle_init_with(device, bundle_simulation_read, bundle_simulation_write, bundle_simulation_at(base));
#else
  return bundle_init_with(device, NULL, NULL, (void *)base);
#endif
}

coprime_result bundle_abort(coprime_device *device) {
  const coprime_result usable = cp_usable(device);
  if (usable == COPRIME_OK) cp_abort(device);
  return usable;
}

coprime_result bundle_irq_enable(coprime_device *device, int enable) {
  const coprime_result usable = cp_usable(device);
  if (usable == COPRIME_OK) cp_write(device, BUNDLE_REG_IRQ_ENABLE, enable ? BUNDLE_IRQ_ENABLE_DONE : 0);
  return usable;
}

coprime_result bundle_irq_clear(coprime_device *device) {
  const coprime_result usable = cp_usable(device);
  if (usable == COPRIME_OK) cp_write(device, BUNDLE_REG_EVENTS, BUNDLE_EVENTS_DONE);
  return usable;
}

int bundle_ready(coprime_device *device) {
  if (cp_usable(device) != COPRIME_OK || !device->started) return 0;
  return (cp_read(device, BUNDLE_REG_STATUS) & BUNDLE_STATUS_OUT_VALID) != 0 ||
         cp_read(device, BUNDLE_REG_SEQUENCE) != device->sequence;
}

static coprime_result cp_send_wiping_frame(coprime_device *device, const cp_core *core) {
  if (cp_open(device) != COPRIME_OK) return device->failure;
  for (const cp_run *run = core->wiping_frame; run->count != 0; run++) {
    for (uint32_t i = 0; i < run->count; i++) cp_put_bits(device, run->word, 32);
  }
  cp_close(device);

  /* The answer is of no interest, and neither is its status. */
  for (uint32_t pages = 0; pages < core->most_pages; pages++) {
    const uint32_t status = cp_wait_for_page(device);
    cp_release_page(device);
    if (device->failure != COPRIME_OK || (status & BUNDLE_STATUS_OUT_LAST)) return cp_confirm(device);
  }
  return cp_fail(device, COPRIME_BUS_ERROR);
}

coprime_result bundle_wipe(coprime_device *device) {
  const cp_core *core = cp_own_core();
  coprime_result result = bundle_abort(device);
  for (uint32_t i = 0; i < core->wiping_repeats && result == COPRIME_OK; i++) {
    result = cp_send_wiping_frame(device, core);
  }
  return result;
}
