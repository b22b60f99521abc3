/* SPDX-License-Identifier: Apache-2.0
 *
 * RSASSA-PKCS1-v1_5 with SHA-256. Both ways start from n and e alone.
 */
#include "boot.h"
#include "key.h"
#include "montgomery.h"

verifier_result verify_with_core(verifier_device *core, const uint8_t *digest, const uint8_t *signature, size_t size) {
  if (size == 0) return VERIFIER_BAD_SIGNATURE;
  return verifier_verify_pkcs1(core, key_n, sizeof key_n, key_e, sizeof key_e, VERIFIER_SHA256, digest,
                               DIGEST_BYTES, signature, size);
}

/* Byte `place`, from the least significant, of what a signature must open to (RFC 8017, section 9.2). */
static uint8_t padded_byte(const uint8_t *digest, size_t place) {
  static const uint8_t prefix[] = {0x00, 0x30, 0x31, 0x30, 0x0d, 0x06, 0x09, 0x60, 0x86, 0x48,
                                   0x01, 0x65, 0x03, 0x04, 0x02, 0x01, 0x05, 0x00, 0x04, 0x20};
  if (place < DIGEST_BYTES) return digest[DIGEST_BYTES - 1 - place];
  if (place < DIGEST_BYTES + sizeof prefix) return prefix[DIGEST_BYTES + sizeof prefix - 1 - place];
  return place < sizeof key_n - 2 ? 0xff : place == sizeof key_n - 2 ? 0x01 : 0x00;
}

int verify_in_software(const uint8_t *digest, const uint8_t *signature, size_t size) {
  modulus m;
  number x, e, opened;

  if (size != sizeof key_n) return 0;
  prepare(&m, key_n, sizeof key_n);
  load(x, signature, size);
  load(e, key_e, sizeof key_e);
  if (compare(x, m.n) >= 0) return 0;

  multiply(&m, x, x, m.square);
  power(&m, opened, x, e);
  leave(&m, opened, opened);

  uint32_t difference = 0;
  for (size_t i = 0; i < size; i++) difference |= (opened[i / 4] >> i % 4 * 8 & 0xff) ^ padded_byte(digest, i);
  return difference == 0;
}
