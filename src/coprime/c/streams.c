/* SPDX-License-Identifier: Apache-2.0
 *
 * A message in pieces.
 */
#include "streams.h"

#include "frames.h"

coprime_result bundle_stream_update(coprime_device *device, const uint8_t *piece, size_t len) {
  return cp_update(device, piece, len);
}

coprime_result bundle_stream_end(coprime_device *device) { return cp_end(device); }
