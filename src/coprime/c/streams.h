/* SPDX-License-Identifier: Apache-2.0
 *
 * A message in pieces. A command whose last operand may have any length has a `_begin`, which takes the
 * other operands. Call stream_update for each piece, and then the command's `_finish`. The core is this
 * handle's all that while. After any result but OK and WRONG_ORDER the operation is over.
 */
#ifndef BUNDLE_STREAMS_H
#define BUNDLE_STREAMS_H

#include "coprime.h"

/* A piece may have any length and any alignment. An empty one may be null. */
COPRIME_MUST_CHECK coprime_result bundle_stream_update(coprime_device *device, const uint8_t *piece, size_t len);

/* Ends the message without waiting for the answer. It is needed only before ready, or the interrupt. */
COPRIME_MUST_CHECK coprime_result bundle_stream_end(coprime_device *device);

#endif
