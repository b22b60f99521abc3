/* SPDX-License-Identifier: Apache-2.0
 *
 * What the boot ROM needs of a hash and of a signature scheme. rsa.c and p256.c are the two schemes.
 */
#ifndef BOOT_H
#define BOOT_H

#include "verifier.h"

enum { DIGEST_BYTES = 32 };

void sha256(const uint8_t *message, size_t size, uint8_t digest[DIGEST_BYTES]);

verifier_result verify_with_core(verifier_device *core, const uint8_t *digest, const uint8_t *signature, size_t size);

/* Nonzero for a valid signature. */
int verify_in_software(const uint8_t *digest, const uint8_t *signature, size_t size);

#endif
