/* SPDX-License-Identifier: Apache-2.0
 *
 * What the schemes' calls work with: the cores at hand, and a source of randomness. Init forgets both.
 */
#ifndef BUNDLE_SCHEMES_H
#define BUNDLE_SCHEMES_H

#include "standards.h"

/* Lets the schemes on `device` use the core of `other`, which may be another bundle's: a hash core for PSS
 * and for nonces, say. `other` must stay where it is. A device takes up to four. */
COPRIME_MUST_CHECK coprime_result bundle_attach(coprime_device *device, coprime_device *other);

/* Keys and salts are drawn from `random`, and each ECDSA nonce is mixed with it. Null takes it away. */
COPRIME_MUST_CHECK coprime_result bundle_use_random(coprime_device *device, coprime_random *random, void *context);

#endif
