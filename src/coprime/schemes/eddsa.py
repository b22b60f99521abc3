# SPDX-License-Identifier: Apache-2.0
"""Ed25519 of RFC 8032, over three steps of arithmetic that a core can do in place of `PLAIN`.

The curve is -x^2 + y^2 = 1 + D x^2 y^2 modulo P. It has 8 ORDER points, and BASE has order ORDER.
"""

from hashlib import sha512
from io import BytesIO
from typing import BinaryIO, Protocol

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
ROOT_OF_MINUS_ONE = pow(2, (P - 1) // 4, P)
KEY_BYTES = 32
SIGNATURE_BYTES = 64

Point = tuple[int, int]
NEUTRAL: Point = (0, 1)


def number(string: bytes) -> int:
    return int.from_bytes(string, "little")


def encode(point: Point) -> bytes:
    """Section 5.1.2: y, under the lowest bit of x."""
    x, y = point
    return (y | (x & 1) << 255).to_bytes(KEY_BYTES, "little")


def decode(string: bytes) -> Point | None:
    """Section 5.1.3. None unless the string is the one encoding of a point of the curve."""
    odd, y = divmod(number(string), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    roots = [sign * root * turn % P for sign in (1, -1) for turn in (1, ROOT_OF_MINUS_ONE)]
    return next(((x, y) for x in roots if x * x % P == square and x & 1 == odd and y < P), None)


BASE: Point = decode(encode((0, 4 * pow(5, -1, P) % P))) or NEUTRAL


def add(first: Point, second: Point) -> Point:
    """The sum of any two points."""
    (x1, y1), (x2, y2) = first, second
    cross = D * x1 * x2 * y1 * y2 % P
    inverse = pow(1 - cross * cross, -1, P)
    return (x1 * y2 + x2 * y1) * (1 - cross) * inverse % P, (y1 * y2 + x1 * x2) * (1 + cross) * inverse % P


def multiply(k: int, point: Point) -> Point:
    """k times a point, for any integer k."""
    total, term = NEUTRAL, point if k >= 0 else (-point[0] % P, point[1])
    for bit in f"{abs(k):b}":
        total = add(total, total)
        if bit == "1":
            total = add(total, term)
    return total


class Arithmetic(Protocol):
    """All of the scheme but its hashing. Scalars are little-endian strings, taken modulo ORDER."""

    def base(self, k: bytes) -> bytes:
        """The encoding of k BASE, for a k of 64 bytes."""

    def response(self, a: bytes, r: bytes, k: bytes) -> bytes:
        """r + k a, in 32 bytes."""

    def holds(self, key: bytes, signature: bytes, k: bytes) -> bool:
        """Whether the key decodes to a point A, S is below ORDER, and R is the encoding of S BASE - k A."""


class _Plain:
    def base(self, k: bytes) -> bytes:
        return encode(multiply(number(k) % ORDER, BASE))

    def response(self, a: bytes, r: bytes, k: bytes) -> bytes:
        return ((number(r) + number(k) * number(a)) % ORDER).to_bytes(KEY_BYTES, "little")

    def holds(self, key: bytes, signature: bytes, k: bytes) -> bool:
        point, s = decode(key), number(signature[KEY_BYTES:])
        if point is None or s >= ORDER:
            return False
        return encode(add(multiply(s, BASE), multiply(-(number(k) % ORDER), point))) == signature[:KEY_BYTES]


PLAIN: Arithmetic = _Plain()


def _expand(seed: bytes) -> tuple[bytes, bytes]:
    """Section 5.1.5: the secret scalar, and the prefix from which nonces come."""
    digest = sha512(seed).digest()
    scalar = number(digest[:KEY_BYTES]) % 2**254 & ~7 | 2**254
    return scalar.to_bytes(KEY_BYTES, "little"), digest[KEY_BYTES:]


def public_key(seed: bytes, arithmetic: Arithmetic = PLAIN) -> bytes:
    return arithmetic.base(_expand(seed)[0] + bytes(KEY_BYTES))


def sign(seed: bytes, message: bytes | BinaryIO, arithmetic: Arithmetic = PLAIN) -> tuple[bytes, bytes]:
    """Section 5.1.6: the public key and the signature.

    The key is derived and never given: signatures of one message under two keys would give away the scalar.
    So would a file that changed between its two readings, each from its start: give a private copy.
    """
    (scalar, prefix), key = _expand(seed), public_key(seed, arithmetic)
    file = _file(message)
    file.seek(0)
    nonce = _hash(prefix, file)
    commitment = arithmetic.base(nonce)
    file.seek(0)
    return key, commitment + arithmetic.response(scalar, nonce, _hash(commitment + key, file))


def verify(key: bytes, message: bytes | BinaryIO, signature: bytes, arithmetic: Arithmetic = PLAIN) -> bool:
    """Section 5.1.7, by its equation without the factor 8."""
    if (len(key), len(signature)) != (KEY_BYTES, SIGNATURE_BYTES):
        return False
    return arithmetic.holds(key, signature, _hash(signature[:KEY_BYTES] + key, _file(message)))


def _file(message: bytes | BinaryIO) -> BinaryIO:
    return BytesIO(message) if isinstance(message, bytes) else message


def _hash(start: bytes, rest: BinaryIO) -> bytes:
    state = sha512(start)
    while piece := rest.read(1 << 16):
        state.update(piece)
    return state.digest()
