# SPDX-License-Identifier: Apache-2.0
"""What the datasheet says of one build of the hash core."""

from coprime.cores.hash.commands import LENGTH
from coprime.cores.hash.plan import WIPE_CYCLES, Plan
from coprime.model.design import Datasheet


def datasheet_of(plan: Plan) -> Datasheet:
    """The method, the timing, the limits and the saved states."""
    families = {each.family for each in plan.functions}
    has_sha2, has_sha3 = families != {"sha3"}, "sha3" in families
    method = (
        f"{', '.join(each.title for each in plan.functions)}: one round a cycle, with the padding in the "
        "core. A queue of 16 words takes the next block while the last is hashed."
    )
    rows = (
        f"| {each.title} | {each.block_bytes} | {each.block_cycles} | {len(each.initial_state)} |\n"
        for each in plan.functions
    )
    timing = (
        "| Function | Bytes in a block | Cycles a block | Bytes in a saved state |\n|---|---|---|---|\n"
        f"{''.join(rows)}\n"
        "Within a frame the core keeps up with a source that gives a beat in every fifth cycle, however "
        "long the message. It takes one frame at a time. It wipes itself after each, and after a reset, "
        f"within {WIPE_CYCLES} cycles."
    )
    limits = (
        "A message is a whole number of bytes, and may be empty. Unused bits of the first beat are ignored."
    )
    parts = (
        "To hash a message in parts, send the first with `save`, any others but the last with `extend`, and "
        f"the last with `resume`{' or `resume-shake`' * has_sha3}. The core remembers nothing, so parts of "
        "different messages may come in any order. Every part but the last is whole blocks, or the status is "
        "bad-operand. A state is as secret as the message, and does not say which function made it."
    )
    if has_sha2:
        limits += (
            " For SHA-2 all its parts together are shorter than 2^61 bytes, or the status is bad-operand."
        )
        parts += (
            "\n\nA state of SHA-2 is the chaining value, written as a digest is, and then the number of "
            "bits so far in 8 bytes, highest first. A number that is not whole blocks gets bad-operand."
        )
    if has_sha3:
        limits += f" A SHAKE digest has 1 to {LENGTH.values[-1]:,} bytes; the rest of its last beat is zero."
        parts += "\n\nA state of SHA-3 or SHAKE is the 200 bytes of the sponge, in the standard's order."
    return Datasheet(method, timing, limits, {"Saved states": parts})
