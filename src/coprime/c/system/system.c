/* SPDX-License-Identifier: Apache-2.0
 *
 * Opening a system. Its table has `cp_members`, and CP_WINDOW_BYTES.
 */
#include "system.h"

#include "frames.h"

enum { CP_MEMBERS = sizeof cp_members / sizeof cp_members[0] };

/* The whole system is a core with no registers, no commands and no offers. */
CP_PRIVATE const cp_core *cp_own_core(void) {
  static const cp_core whole = {0, 0, 0, 0, 0, 0, 0, NULL, NULL};
  return &whole;
}

static uint32_t cp_read_window(void *context, uint32_t offset) {
  const bundle_window *const window = (const bundle_window *)context;
  return window->read_register(window->context, window->offset + offset);
}

static void cp_write_window(void *context, uint32_t offset, uint32_t value) {
  const bundle_window *const window = (const bundle_window *)context;
  window->write_register(window->context, window->offset + offset, value);
}

static coprime_device *cp_member(bundle_system *system, size_t i) {
  return (coprime_device *)(void *)((uint8_t *)system + cp_members[i].place);
}

coprime_result bundle_init_with(bundle_system *system, coprime_reader *read_register,
    coprime_writer *write_register, void *context) {
  if (!system) return COPRIME_BAD_LENGTH;
  cp_clear(system, sizeof *system);
  if (!read_register != !write_register) return COPRIME_BAD_LENGTH;

  for (uint32_t i = 0; i < CP_MEMBERS; i++) {
    coprime_device *const member = cp_member(system, i);
    const cp_core *const core = cp_members[i].core();
    bundle_window *const window = &system->windows[i];
    window->read_register = read_register;
    window->write_register = write_register;
    window->context = context;
    window->offset = CP_WINDOW_BYTES * i;
    const coprime_result result =
        read_register ? cp_identify(member, core, cp_read_window, cp_write_window, window)
                      : cp_identify(member, core, NULL, NULL, (void *)((uintptr_t)context + window->offset));
    if (result != COPRIME_OK) return result;
  }
  for (size_t i = CP_MEMBERS; i-- > 0;) {
    coprime_device *const member = cp_member(system, i);
    cp_adopt(member, cp_members[i].core());
    member->next = system->device.members;
    system->device.members = member;
  }
  system->device.core = system->device.opener = cp_own_core();
  return COPRIME_OK;
}

coprime_result bundle_init(bundle_system *system, uintptr_t base) {
#ifdef BUNDLE_SIMULATION_H /* As in the library that simulation/Makefile builds */
  return bundle_init_with(system, bundle_simulation_read, bundle_simulation_write, bundle_simulation_at(base));
#else
  return bundle_init_with(system, NULL, NULL, (void *)base);
#endif
}
