# SPDX-License-Identifier: Apache-2.0
"""What Python must know of `cp_booked_queue`."""


def booked_queue_depth(pipeline_cycles: int, *, registered: bool = False) -> int:
    """The words in the queue, and so the result beats that it takes to overwrite them all."""
    return 1 << (pipeline_cycles + 1 + registered).bit_length()
