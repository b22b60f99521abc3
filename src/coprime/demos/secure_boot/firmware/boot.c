/* SPDX-License-Identifier: Apache-2.0
 *
 * The boot ROM: it hashes the image in flash, and checks its signature under the ROM's key, first through
 * the driver and then, for comparison, in plain C. Each check is timed from the digest to the verdict.
 */
#include "boot.h"

#include "csr.h"
#include "mem.h"

#define CSR(name) (*(volatile uint32_t *)CSR_##name##_ADDR)

struct flash {
  uint32_t image_size, signature_size;
  uint8_t signature[SIGNATURE_ROOM];
  uint8_t image[];
};

static void print_character(char character) {
  while (CSR(UART_TXFULL)) continue;
  CSR(UART_RXTX) = (uint8_t)character;
}

static void print(const char *text) {
  while (*text) print_character(*text++);
}

static void print_number(uint32_t value) {
  if (value >= 10) print_number(value / 10);
  print_character((char)('0' + value % 10));
}

static void start_timer(void) {
  CSR(TIMER0_EN) = 0;
  CSR(TIMER0_LOAD) = UINT32_MAX;
  CSR(TIMER0_EN) = 1;
}

static uint32_t timed_cycles(void) {
  CSR(TIMER0_UPDATE_VALUE) = 1;
  return UINT32_MAX - CSR(TIMER0_VALUE);
}

static void report(const char *method, int is_valid, uint32_t cycles) {
  print(method);
  print(is_valid ? ": valid, " : ": invalid, ");
  print_number(cycles);
  print(" cycles\n");
}

static void check(const struct flash *flash) {
  uint8_t digest[DIGEST_BYTES];
  verifier_device core;

  sha256(flash->image, flash->image_size, digest);
  print("sha256: ");
  for (size_t i = 0; i < 2 * DIGEST_BYTES; i++) {
    print_character("0123456789abcdef"[digest[i / 2] >> (i % 2 ? 0 : 4) & 15]);
  }
  print("\n");

  start_timer();
  verifier_result result = verifier_init(&core, VERIFIER_BASE);
  if (result == VERIFIER_OK) result = verify_with_core(&core, digest, flash->signature, flash->signature_size);
  const uint32_t driver_cycles = timed_cycles();
  if (result != VERIFIER_OK && result != VERIFIER_BAD_SIGNATURE) {
    print("driver: failed with code ");
    print_number(result);
    print("\n");
    return;
  }
  report("driver", result == VERIFIER_OK, driver_cycles);

  start_timer();
  const int is_valid = verify_in_software(digest, flash->signature, flash->signature_size);
  report("software", is_valid, timed_cycles());
}

void boot(void) {
  const struct flash *flash = (const struct flash *)FLASH_BASE;
  if (flash->image_size <= FLASH_SIZE - sizeof *flash && flash->signature_size <= SIGNATURE_ROOM) {
    check(flash);
  } else {
    print("flash: no image\n");
  }
  print("\4");
}
