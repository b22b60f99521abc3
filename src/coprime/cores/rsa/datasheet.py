# SPDX-License-Identifier: Apache-2.0
"""What the datasheet says of one build of the RSA core."""

from coprime.cores.rsa.plan import Plan
from coprime.model.design import Datasheet


def datasheet_of(plan: Plan) -> Datasheet:
    """The method, the timing and the limits."""
    method = (
        f"Word-serial Montgomery products on a chain of {plan.lanes} multipliers of {plan.word} by "
        f"{plan.digit} bits. The core derives every constant from the modulus, in each operation. "
        "`public` squares and multiplies from the top set bit of e, and `square` squares t times."
    )
    shorter = "".join(
        f", or {size.product_cycles:,} if n has at most {size.ceiling_bits - plan.word:,} bits"
        for size in (plan.sizes[length] for length in reversed(plan.short_lengths))
    )
    timing = (
        f"A product modulo n takes {plan.full.product_cycles:,} cycles. The time of `public` and `square` "
        "follows from e or t and the length of n, and not from x."
    )
    if shorter:
        timing += f" In those two a product takes {shorter.removeprefix(', or ')}."
    limits = (
        f"n, e and x have at most {plan.bits} bits. A longer one, an even n, n below 3 or x not below n "
        "gives bad-operand. e may be 0, and 0^0 is 1. t is from 0 to 2^32 - 1. `e_words` may count leading "
        "zero beats. The header's other bits are ignored. The core neither adds nor checks padding."
    )
    if not plan.public_only:
        method += (
            " `exp` uses fixed windows of 4 bits. `private` uses windows of 5 modulo each prime, joins the "
            "halves as RFC 8017 does, raises the result to e, and sends it only if that gives x."
        )
        timing += (
            f" A product modulo a prime takes {plan.half.product_cycles:,} cycles. `exp` always takes the "
            "same time, and so does `private` for a given `e_words`, whatever the key, x and the status."
        )
        limits += (
            f" p, q, dp, dq and qinv have at most {plan.prime_bits} bits, or the status is bad-operand. "
            "Either prime may be the larger. A prime that is even or below 3, or a result that fails its "
            "check, gives fault. So does a flipped bit in the core's control, in any command; if the answer "
            "has already begun, it stops unfinished and the core waits for `rst`. Constant time covers the "
            "handshakes only: there is no blinding against power analysis."
        )
    timing += (
        " After every frame and after a reset the core wipes all its memories and registers, which takes "
        f"up to {plan.wipe_cycles:,} cycles; `s_axis_tready` is low until then."
    )
    return Datasheet(method, timing, limits)
