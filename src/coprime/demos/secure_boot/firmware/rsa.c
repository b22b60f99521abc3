/* SPDX-License-Identifier: Apache-2.0
 *
 * RSA signatures over SHA-256 (RFC 8017): PSS for MCUboot's images, with a salt as long as the digest, and
 * PKCS #1 v1.5 for others. Both ways start from n and e alone.
 */
#include "boot.h"
#include "montgomery.h"

enum { BYTES = sizeof key_n };

coprime_result verify_with_core(coprime_device *core, const uint8_t *digest, span signature) {
  static const coprime_rsa_key key = {.n = {key_n, sizeof key_n}, .e = {key_e, sizeof key_e}};
#ifdef SIGNATURE_TLV
  return verifier_rsa_pss_verify(core, &key, ALGORITHM, DIGEST_BYTES, digest, DIGEST_BYTES, signature.data, signature.size);
#else
  return verifier_rsa_pkcs1_verify(core, &key, ALGORITHM, digest, DIGEST_BYTES, signature.data, signature.size);
#endif
}

#ifdef SIGNATURE_TLV
/* Section 9.1.2, for an n of whole bytes. Once it is unmasked, the block is zeros, 01, the salt, a hash and bc. */
static int is_encoding(uint8_t block[BYTES], const uint8_t *digest) {
  enum { HASH = BYTES - 1 - DIGEST_BYTES, SALT = HASH - DIGEST_BYTES };
  uint8_t text[8 + 2 * DIGEST_BYTES], mask[DIGEST_BYTES];
  uint32_t difference = (block[0] & 0x80u) | (block[BYTES - 1] ^ 0xbcu);

  for (size_t i = 0; i < DIGEST_BYTES + 4; i++) text[i] = i < DIGEST_BYTES ? block[HASH + i] : 0;
  for (size_t i = 0; i < HASH; i++) {
    if (i % DIGEST_BYTES == 0) {
      text[DIGEST_BYTES + 3] = (uint8_t)(i / DIGEST_BYTES);
      sha256(text, DIGEST_BYTES + 4, mask);
    }
    block[i] ^= mask[i % DIGEST_BYTES];
  }
  block[0] &= 0x7f;
  for (size_t i = 0; i < SALT; i++) difference |= block[i] ^ (i == SALT - 1);

  for (size_t i = 0; i < sizeof text; i++) {
    text[i] = i < 8 ? 0 : i < 8 + DIGEST_BYTES ? digest[i - 8] : block[SALT + i - 8 - DIGEST_BYTES];
  }
  sha256(text, sizeof text, mask);
  for (size_t i = 0; i < DIGEST_BYTES; i++) difference |= mask[i] ^ block[HASH + i];
  return difference == 0;
}
#else
/* Section 9.2. The block is 00, 01, bytes of ff, this prefix and the digest. */
static int is_encoding(uint8_t block[BYTES], const uint8_t *digest) {
  static const uint8_t prefix[] = {0x00, 0x30, 0x31, 0x30, 0x0d, 0x06, 0x09, 0x60, 0x86, 0x48,
                                   0x01, 0x65, 0x03, 0x04, 0x02, 0x01, 0x05, 0x00, 0x04, 0x20};
  enum { DIGEST = BYTES - DIGEST_BYTES, PREFIX = DIGEST - sizeof prefix };
  uint32_t difference = block[0] | (block[1] ^ 1u);

  for (size_t i = 2; i < PREFIX; i++) difference |= block[i] ^ 0xffu;
  for (size_t i = PREFIX; i < DIGEST; i++) difference |= block[i] ^ prefix[i - PREFIX];
  for (size_t i = DIGEST; i < BYTES; i++) difference |= block[i] ^ digest[i - DIGEST];
  return difference == 0;
}
#endif

int verify_in_software(const uint8_t *digest, span signature) {
  modulus m;
  number x, e, opened;
  uint8_t block[BYTES];

  if (signature.size != BYTES) return 0;
  prepare(&m, key_n, BYTES);
  load(x, signature.data, BYTES);
  load(e, key_e, sizeof key_e);
  if (compare(x, m.n) >= 0) return 0;

  multiply(&m, x, x, m.square);
  power(&m, opened, x, e);
  leave(&m, opened, opened);

  for (size_t i = 0; i < BYTES; i++) block[BYTES - 1 - i] = (uint8_t)(opened[i / 4] >> i % 4 * 8);
  return is_encoding(block, digest);
}
