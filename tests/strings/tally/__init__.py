# SPDX-License-Identifier: Apache-2.0
"""A core for the tests alone, whose command has every kind of byte string. `added_core` registers it."""

from coprime import Spec, Status
from coprime.model.design import Datasheet, Design
from coprime.model.frames import Outcome
from coprime.model.string_commands import Size, String, StringCommand
from coprime.model.strings import pieces

SET = Size("set", "The parameter set", 8, 8, (2, 5))
CONTEXT = Size("context_bytes", "The length of the context", 16, 8, range(10))
LENGTH = Size("length", "The length of the run", 24, 8, range(1, 21))


class Count(StringCommand):
    name, code, summary = "count", 1, "The sum of all bytes, and a run of bytes that counts up from it."
    takes = (
        String("salt", "Three bytes", 3),
        String("key", "A key, whose length tells the set", SET, (5, 12)),
        String("context", "Empty by default", CONTEXT, optional=True),
        String("message", "Any number of bytes", None),
    )
    gives = (String("total", "The sum modulo 2^16, low byte first", 2), String("run", "The run", LENGTH))
    cycle_limit = 20

    def reference(self, operands):
        strings = (operands[each.name] for each in self.takes)
        total = sum(sum(piece) for string in strings for piece in pieces(string))
        run = bytes((total + i) % 256 for i in range(operands["length"]))
        return Outcome(Status.OK, {"total": (total % 2**16).to_bytes(2, "little"), "run": run})


class Tally(Spec):
    core, summary = "tally", "Sums of bytes"
    examples = ({},)

    def build_commands(self):
        return [Count(None)]

    def design(self):
        return Design("cp_tally", {})

    def datasheet(self):
        return Datasheet("One adder.", "A beat in each cycle.", "Any bytes.")
