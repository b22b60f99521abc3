/* SPDX-License-Identifier: Apache-2.0
 *
 * Which of the library's jobs this build does. It comes after the file of each kind of curve that it has.
 */
#include "units.h"

static const void *cp_ecc_offers(cp_job job, size_t curve) {
#if CP_HAS_WEIERSTRASS
  if (job == CP_WEIERSTRASS) return cp_curve_named(curve);
#endif
#if CP_HAS_X25519
  if (job == CP_MONTGOMERY && curve == COPRIME_X25519) return &cp_x25519_calls;
#endif
#if CP_HAS_ED25519
  if (job == CP_EDWARDS && curve == COPRIME_ED25519) return &cp_ed25519_calls;
#endif
  return NULL;
}
