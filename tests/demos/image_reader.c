/* SPDX-License-Identifier: Apache-2.0
 *
 * The boot ROM's parsers on the host, for test_boot_images.py. Standard input has cases, each a letter for the
 * parser, its length in 4 bytes, and its bytes. Each gets a block of just that size, so that the sanitiser sees any
 * read outside it, and a line: the cause of its refusal, or the offset and size of each part.
 */
#include <stdio.h>
#include <stdlib.h>

#include "image.h"

static volatile uint8_t sink;

static void show(span part, const uint8_t *start) {
  for (size_t i = 0; i < part.size; i++) sink = part.data[i];
  printf("%ld %zu ", part.data ? (long)(part.data - start) : -1L, part.size);
}

static void parse(int parser, span slot) {
  image found;
  span r, s;

  if (parser == 'h') {
    if (!read_halves(without_padding(slot), &r, &s)) {
      printf("refused");
      return;
    }
    show(r, slot.data);
    show(s, slot.data);
    return;
  }
  const char *cause = parser == 'm' ? read_mcuboot(slot, TLV_SHA256, TLV_ECDSA, &found) : read_detached(slot, &found);
  if (cause) {
    printf("refused: %s", cause);
    return;
  }
  const span parts[] = {found.covered, found.signature, found.digest, found.key, found.key_hash};
  for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) show(parts[i], slot.data);
}

int main(void) {
  uint32_t size;
  for (int parser; (parser = getchar()) != EOF && fread(&size, sizeof size, 1, stdin) == 1;) {
    uint8_t *const block = malloc(size);
    if (fread(block, 1, size, stdin) != size) return 1;
    parse(parser, (span){block, size});
    puts("");
    free(block);
  }
  return 0;
}
