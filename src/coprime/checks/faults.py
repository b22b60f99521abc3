# SPDX-License-Identifier: Apache-2.0
"""The campaign of single flipped bits, for each command that has a `FaultPromise`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from coprime.bundle import Hardware
from coprime.errors import CheckError, InputError, located
from coprime.model.commands import Command
from coprime.model.faults import FaultPromise
from coprime.model.frames import Operands, Status, ceil_div
from coprime.model.spec import Spec
from coprime.progress import activity
from coprime.sim.upsets import Flip, Reply, Site, Upsets

MAX_FAULTS = 10_000_000

ALLOWED = {
    "right": "changed nothing",
    "refused": "refused",
    "cut_off": "cut off",
    "leaving": "in the result on its way out",
}
"""The effects that a promise allows, from the mildest up, with their words for a report.

`refused` is a whole frame whose status is not ok. `cut_off` is no frame, or one of the wrong length, after
which a reset mends the core. Neither may hold anything but zeros and beats of the right result.
"""
FORBIDDEN = {
    "stuck": "leaves the core broken after a reset",
    "leak": "lets out a value that is not the result",
    "wrong": "gives ok with a wrong result",
}

_FLIPS_PER_OPERATION = 125
_SEVERITY = [*ALLOWED, *FORBIDDEN].index


class Trial:
    """One operation, and the effects that flips have on it."""

    def __init__(self, spec: Spec, upsets: Upsets, command: Command, given: Operands) -> None:
        self._upsets, self._settling = upsets, spec.settling_cycles
        self._promise = command.fault_promise or FaultPromise()
        self._operands = operands = command.accept(given)
        self._command = command.sized(operands)
        self._frame, right = self._command.encode(operands), self._command.predict(operands)
        self.usual = upsets.undisturbed(self._command, self._frame)
        if self.usual.reply != Reply(True, [right.status] * len(right.beats), list(right.beats)):
            raise CheckError("with no bit flipped, the output frame differs from the model's")

    def moment(self, rng: Random) -> int:
        """A cycle after the operands are stored.

        Half are spread evenly. The rest crowd where the work begins, where it is checked and where the result
        leaves, for those steps are short and use registers that nothing else does.
        """
        first, usual = self.usual.last_in + self._promise.storing_cycles + 1, self.usual
        near = int(max(usual.first_out - first, 1) ** rng.random())
        evenly, leaving = rng.randint(first, usual.last_out), rng.randint(usual.first_out, usual.last_out)
        resting = usual.last_out + rng.randint(0, self._settling)
        moments = (evenly, first + near - 1, usual.first_out - near, leaving, resting)
        return max(first, rng.choices(moments, weights=(10, 2, 4, 3, 1))[0])

    def effects(self, flips: Sequence[Flip]) -> list[tuple[Flip, str, Reply]]:
        """For each flip, the worst that it does, as a key of `ALLOWED` or `FORBIDDEN`, and that reply."""
        found = []
        for flip, replies in self._upsets.disturbed(self._command, self._frame, self.usual, flips):
            leaving = flip.cycle >= self.usual.first_out - self._promise.leaving_cycles
            effects = [self._effect(reply, leaving and not i) for i, reply in enumerate(replies)]
            if effects[2:] not in ([], ["right"]):
                effects[2] = max(effects[2], "stuck", key=_SEVERITY)
            worst = max(effects, key=_SEVERITY)
            found.append((flip, worst, replies[effects.index(worst)]))
        return found

    def _effect(self, reply: Reply, leaving: bool) -> str:
        right = self.usual.reply
        if reply == right:
            return "right"
        if reply.whole and reply.statuses[-1] == Status.OK and right.statuses[-1] != Status.OK:
            return "wrong"
        if not reply.whole or reply.statuses[-1] != Status.OK:
            if sum(min((beat ^ each).bit_count() for each in (0, *right.beats)) for beat in reply.beats) > 1:
                return "leak"  # A single stray bit is the flipped one itself.
            return "refused" if reply.whole else "cut_off"
        if reply.beats == right.beats:  # One beat's status is not ok.
            return "refused"
        harmless = self._promise.harmless
        if harmless and harmless(self._command.decode(self._operands, reply.beats)):
            return "refused"
        bits_off = sum((beat ^ each).bit_count() for beat, each in zip(reply.beats, right.beats, strict=True))
        return "leaving" if leaving and bits_off == 1 else "wrong"


def drawn_sites(sites: Sequence[Site], rng: Random) -> Iterator[Site]:
    """Of every four, two are registers in turn, so that one of a single bit is hit as often as any.

    The third is a register drawn by its size, and the fourth a memory in turn.
    """
    registers = [site for site in rng.sample(sites, len(sites)) if site.words == 1]
    memories = cycle([site for site in sites if site.words > 1] or registers)
    turns, sizes = cycle(registers), [site.bits for site in registers]
    while True:
        yield from (next(turns), next(memories), next(turns), *rng.choices(registers, sizes))


def campaign(
    spec: Spec, upsets: Upsets, command: Command, count: int, seed: int
) -> Iterator[tuple[Flip, str, Reply]]:
    """Flip `count` bits, one in each run of the command, with new operands now and then."""
    rng = Random(f"{seed} {command.name}")
    sites = drawn_sites(upsets.sites, rng)
    draw = (command.fault_promise and command.fault_promise.operands) or command.random_operands
    operations = ceil_div(count, _FLIPS_PER_OPERATION)
    with activity(f"Flipping bits: {command.name}", count) as progress:
        for i in range(operations):
            trial = Trial(spec, upsets, command, draw(rng))
            flips = [
                Flip(trial.moment(rng), site, rng.randrange(site.words), rng.randrange(site.bits))
                for site in islice(sites, len(range(i, count, operations)))
            ]
            yield from trial.effects(flips)
            progress.advance(len(flips))


def promising_commands(spec: Spec, count: int) -> list[Command]:
    """The commands that a campaign of `count` flips would try. `InputError` if there can be none."""
    if not 0 <= count <= MAX_FAULTS:
        raise InputError(f"--faults must be from 0 to {MAX_FAULTS:,}")
    commands = [command for command in spec.commands if count and command.fault_promise]
    if count and not commands:
        raise InputError(
            f"--faults has nothing to try: no command of this {spec.core} guards against a flipped bit"
        )
    return commands


def check_faults(
    spec: Spec, hardware: Hardware, count: int, seed: int = 0, simulator: str | None = None
) -> dict[str, dict[str, int]]:
    """For each command with a promise, how many of `count` flips had each allowed effect.

    The first flip with any other raises `CheckError`. `hardware` is the core alone, without a bus.
    """
    counts: dict[str, dict[str, int]] = {}
    if commands := promising_commands(spec, count):
        upsets = Upsets(spec, hardware, simulator, seed)
    for command in commands:
        tally = Counter(dict.fromkeys(ALLOWED, 0))
        with located(f"seed {seed}: {command.name}"):
            for flip, effect, _ in campaign(spec, upsets, command, count, seed):
                if effect in FORBIDDEN:
                    raise CheckError(f"flipping {flip} {FORBIDDEN[effect]}")
                tally[effect] += 1
        counts[command.name] = dict(tally)
    return counts
