/* SPDX-License-Identifier: Apache-2.0
 *
 * The cores under wolfSSL, as a crypto callback: RSA, ECDSA, ECDH, X25519, Ed25519, and SHA-256, -384 and -512.
 *
 * What no core can do goes to wolfSSL's own code. A core that fails is never stood in for: the call returns
 * WC_TIMEOUT_E or WC_HW_E. wolfSSL must be built with WOLF_CRYPTO_CB, and a shared one with WOLFSSL_PUBLIC_MP too.
 */
#ifndef BUNDLE_WOLFSSL_H
#define BUNDLE_WOLFSSL_H

#include "driver.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call it after wolfSSL_Init or wolfCrypt_Init, with a device that is open and stays so. `id` is any number from 0
 * up. Give the same to wolfSSL_CTX_SetDevId, or to the `_ex` function that inits a key or a hash. Returns 0, or one of
 * wolfSSL's errors: WC_INIT_E if this port was compiled with other settings than the library. Threads may share the
 * device once it has a lock. */
COPRIME_MUST_CHECK int bundle_wolfssl_register(coprime_device *device, int id);

#ifdef __cplusplus
}
#endif

#endif
