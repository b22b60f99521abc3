# SPDX-License-Identifier: Apache-2.0
"""What the datasheet says of one build of the RSA core."""

from typing import TYPE_CHECKING

from coprime.model.design import Datasheet

if TYPE_CHECKING:
    from coprime.cores.rsa.spec import Rsa


def datasheet_of(spec: "Rsa") -> Datasheet:
    """The method, the timing and the limits."""
    full, half = spec.full, spec.half
    method = (
        f"Word-serial Montgomery products on a chain of {spec.lanes} multipliers of {full.word} by "
        f"{full.digit} bits. The core derives every constant from the modulus, in each operation. "
        "`public` squares and multiplies from the top set bit of e."
    )
    timing = (
        f"A product modulo n takes about {full.product_cycles:,} cycles. The time of `public` follows from e "
        "and the length of n, and not from x."
    )
    limits = (
        f"n, e and x have at most {spec.bits} bits. A longer one, an even n, n below 3 or x not below n "
        "gives bad-operand. e may be 0, and 0^0 is 1. `e_words` may count leading zero beats. The header's "
        "other bits are ignored. The core neither adds nor checks padding."
    )
    if not spec.public_only:
        method += (
            " `exp` uses a fixed window of 4 bits. `private` does the same modulo each prime, joins the "
            "halves as RFC 8017 does, raises the result to e, and sends it only if that gives x."
        )
        timing += (
            f" A product modulo a prime takes about {half.product_cycles:,} cycles. `exp` always takes the "
            "same time, and so does `private` for a given `e_words`, whatever the key, x and the status."
        )
        limits += (
            f" p, q, dp, dq and qinv have at most {spec.prime_bits} bits, or the status is bad-operand. "
            "Either prime may be the larger. A prime that is even or below 3, or a result that fails its "
            "check, gives fault. Constant time covers the handshakes only: there is no blinding against "
            "power analysis."
        )
    timing += (
        " After every frame and after a reset the core wipes all its memories and registers, which takes "
        f"up to {spec.settling_cycles:,} cycles; `s_axis_tready` is low until then."
    )
    return Datasheet(method, timing, limits)
