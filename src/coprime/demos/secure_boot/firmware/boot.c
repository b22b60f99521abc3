/* SPDX-License-Identifier: Apache-2.0
 *
 * The boot ROM: it hashes the image in flash, and checks its signature under the ROM's key, first through
 * the driver and then, for comparison, in plain C. Each check is timed from the digest to the verdict.
 */
#include "boot.h"

#include "runtime.h"

struct flash {
  uint32_t image_size, signature_size;
  uint8_t signature[SIGNATURE_ROOM];
  uint8_t image[];
};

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
  print_hex(digest, DIGEST_BYTES);
  print("\n");

  uint32_t start = CYCLES();
  verifier_result result = verifier_init(&core, VERIFIER_BASE);
  if (result == VERIFIER_OK) result = verify_with_core(&core, digest, flash->signature, flash->signature_size);
  const uint32_t driver_cycles = CYCLES() - start;
  if (result != VERIFIER_OK && result != VERIFIER_BAD_SIGNATURE) {
    print("driver: failed with code ");
    print_number(result);
    print("\n");
    return;
  }
  report("driver", result == VERIFIER_OK, driver_cycles);

  start = CYCLES();
  const int is_valid = verify_in_software(digest, flash->signature, flash->signature_size);
  report("software", is_valid, CYCLES() - start);
}

void run(void) {
  const struct flash *flash = (const struct flash *)MEMORY_BASE;
  if (flash->image_size <= MEMORY_SIZE - sizeof *flash && flash->signature_size <= SIGNATURE_ROOM) {
    check(flash);
  } else {
    print("flash: no image\n");
  }
}
