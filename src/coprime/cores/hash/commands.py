# SPDX-License-Identifier: Apache-2.0
"""The hash core's commands: one for each function and a whole message, and four for a message in parts."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import cycle
from random import Random
from typing import ClassVar

from coprime.cores.hash.functions import COUNT_BYTES, FUNCTIONS, Function
from coprime.cores.hash.plan import Plan
from coprime.errors import InputError
from coprime.model.commands import PortCase
from coprime.model.frames import Operands, Outcome, Status, ceil_div
from coprime.model.string_commands import Size, String, StringCommand

LENGTH = Size("length", "The length of the digest in bytes", 12, 20, range(1, 1 << 20))
_MESSAGE = String("message", "Any number of bytes", None)
_BEAT_BYTES = 4
_FIXED_CYCLES = 48  # The queue's wipe, the header, the stages of the queue and an engine, and loading H.


class HashCommand(StringCommand[Plan]):
    """Its plan holds the functions that it can be asked for."""

    wipes_itself = True
    resumes: ClassVar[bool] = False
    """Whether a saved state comes before the message."""
    saves: ClassVar[bool] = False
    """Whether the answer is a saved state. The message is then whole blocks."""

    @property
    def function(self) -> Function:
        """The one that this command's sizes name."""
        return FUNCTIONS[self.sizes.get("function", self.plan.functions[0].code) - 1]

    @property
    def cycle_limit(self) -> int:
        """The padding may fill two blocks, and each further block of a digest takes a permutation."""
        outside = self.input_layout.beats + self.output_layout.beats + _FIXED_CYCLES
        return outside + max(
            (2 + self.sizes.get("length", 0) // each.block_bytes) * each.block_cycles
            for each in self.plan.functions
        )

    @property
    def beat_cycles(self) -> int:
        return max(
            ceil_div(_BEAT_BYTES * each.block_cycles, each.block_bytes) for each in self.plan.functions
        )

    # ---- Cases for `verify` and the testbench ----

    def corner_cases(self) -> Iterator[Operands]:
        rng = Random(0)
        for function in self.plan.functions:
            block = function.block_bytes
            # SHAKE's digest ends at each byte of a beat, and on each side of the end of a block.
            lengths = cycle((block + 1, 1, block, 2, block - 1, 7, 2 * block + 4))
            for count in self._telling_lengths(function):
                yield self._operands(rng, function, b"\xff" * count, next(lengths))

    def random_operands(self, rng: Random) -> Operands:
        function = rng.choice(self.plan.functions)
        block = function.block_bytes
        count = block * rng.randrange(4) if self.saves else rng.randrange(2 * block + 2)
        return self._operands(
            rng, function, rng.randbytes(count), rng.choice((32, rng.randint(1, 2 * block)))
        )

    @abstractmethod
    def _telling_lengths(self, function: Function) -> Sequence[int]:
        """The lengths of message at which the padding or the end of a frame changes."""

    def _operands(self, rng: Random, function: Function, message: bytes, length: int) -> Operands:
        operands: dict[str, object] = {"command": self.name, "function": function.name, "length": length}
        if self.resumes:
            state = bytearray(rng.randbytes(len(function.initial_state)))
            if function.family != "sha3":
                state[-COUNT_BYTES:] = (rng.getrandbits(53) << 10).to_bytes(COUNT_BYTES)
            operands["state"] = bytes(state)
        names = ("command", *(each.name for each in self.operands))
        return {name: value for name, value in (operands | {"message": message}).items() if name in names}


class Whole(HashCommand):
    """The digest of a message that is all in one frame. `whole` makes the class for a function."""

    takes = (_MESSAGE,)

    @property
    def gives(self) -> Sequence[String]:
        return (String("digest", "The hash", self.plan.functions[0].digest_bytes or LENGTH),)

    def reference(self, operands: Operands) -> Outcome:
        digest = self.function.digest(operands["message"], operands.get("length", 0))
        return Outcome(Status.OK, {"digest": digest})

    @property
    def claim(self) -> str:
        return "equal to the digest from Python's hashlib"

    def _telling_lengths(self, function: Function) -> Sequence[int]:
        block = function.block_bytes
        full = block if function.family == "sha3" else block * 7 // 8  # The least that needs a second block.
        return (full - 1, full, 0, 2, 5, block - 4, block + 1)


@cache
def whole(function: Function) -> type[Whole]:
    """The command that has a function's name."""
    summary = f"The {function.title} digest of a message."
    return type(Whole.__name__, (Whole,), {"name": function.name, "code": function.code, "summary": summary})


class InParts(HashCommand):
    """A frame that starts from a saved state, or ends with one, or both."""

    @cached_property
    def _function_size(self) -> Size:
        codes, names = zip(*((each.code, each.name) for each in self.plan.functions), strict=True)
        return Size("function", "The hash function", 8, 4, codes, names)

    def _state(self, name: str, meaning: str) -> String:
        lengths = tuple(len(each.initial_state) for each in self.plan.functions)
        return String(name, meaning, self._function_size, lengths)

    @cached_property
    def takes(self) -> Sequence[String]:
        message = String("message", "Any number of whole blocks", None) if self.saves else _MESSAGE
        state = self._state("state", "What `save` or `extend` gave for the message before this part")
        return (state, message) if self.resumes else (message,)

    @cached_property
    def gives(self) -> Sequence[String]:
        if self.saves:
            return (self._state("saved", "The state after this part"),)
        lengths = tuple(each.digest_bytes for each in self.plan.functions)
        size = (self._function_size, lengths) if all(lengths) else (LENGTH, ())
        return (String("digest", "The hash of all the parts", *size),)

    def validate_operands(self, operands: Operands) -> Operands:
        valid = super().validate_operands(operands)
        function, count = self.sized(valid).function, len(valid["message"])
        if self.saves and count % function.block_bytes:
            raise InputError(
                f"operand message has {count:,} bytes, but {self.name} takes whole blocks of "
                f"{function.block_bytes}; keep the rest for the next part"
            )
        return valid

    def reference(self, operands: Operands) -> Outcome:
        function, message = self.sized(operands).function, operands["message"]
        state = operands["state"] if self.resumes else function.initial_state
        if not function.can_take(state, len(message)):
            return Outcome(Status.BAD_OPERAND)
        if self.saves:
            return Outcome(Status.OK, {"saved": function.absorbed(state, message)})
        digest = function.finished(state, message, function.digest_bytes or operands["length"])
        return Outcome(Status.OK, {"digest": digest})

    def corner_cases(self) -> Iterator[Operands]:
        """Also SHA-2's count: with a carry through each half, at its limit and past it, and amiss."""
        yield from super().corner_cases()
        for function in self.plan.functions[1::2] if self.resumes else ():
            if function.family != "sha3":
                block = 8 * function.block_bytes
                for bits in (2**32 - block, 2**63 - block, 2**64 - 2 * block, 2**64 - block, 1, block // 2):
                    state = b"\xff" * (len(function.initial_state) - COUNT_BYTES) + bits.to_bytes(COUNT_BYTES)
                    yield {"function": function.name, "state": state, "message": bytes(function.block_bytes)}

    def port_cases(self) -> Iterator[PortCase]:
        if not self.saves:
            yield from super().port_cases()
            return
        block = self.function.block_bytes
        for count in (1, 4, block - 8, block - 1, block, block + 2):
            operands = self._operands(Random(count), self.function, bytes(count), 0)
            beats = list(self.encode(operands))
            beats[-1] |= 0xFFFFFF  # The closing beat's bytes past its count are ignored.
            yield PortCase(beats, None if count % block else operands)

    def refused_headers(self) -> Iterator[int]:
        """Also every function that the build lacks, or that is not for this command."""
        yield from super().refused_headers()
        assert self.code is not None
        for function in FUNCTIONS:
            if function not in self.plan.functions:
                yield self.code | function.code << self._function_size.lsb | 1 << LENGTH.lsb

    def _telling_lengths(self, function: Function) -> Sequence[int]:
        return (function.block_bytes, 0) if self.saves else (function.block_bytes - 1, 0)


class Save(InParts):
    name, code, summary = "save", 11, "The state after the first part of a message."
    saves = True


class Extend(InParts):
    name, code, summary = "extend", 12, "The state after a further part."
    resumes = saves = True


class Resume(InParts):
    name, code, summary = "resume", 13, "The digest, from a state and the last part."
    resumes = True


class ResumeShake(InParts):
    name, code, summary = "resume-shake", 14, "A SHAKE digest of any length, from a state and the last part."
    resumes = True
