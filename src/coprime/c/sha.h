/* SPDX-License-Identifier: Apache-2.0
 *
 * SHA-1 and SHA-2 in software, for a system that has no core for them.
 */
#ifndef CP_SHA_H
#define CP_SHA_H

#include "units.h"

CP_PRIVATE const cp_hasher *cp_software_hasher(void);

#endif
