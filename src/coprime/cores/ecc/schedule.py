# SPDX-License-Identifier: Apache-2.0
"""From a block's steps to timed instructions with registers.

The hardware has no interlocks, so every rule of timing is kept here. A list scheduler starts the step
with the longest chain behind it. That order is then disturbed here and there, and each change that does
no harm is kept.
"""

from collections import deque
from dataclasses import dataclass
from random import Random

from coprime.cores.ecc.block import Block, Step
from coprime.cores.ecc.isa import CHECKS, CHOOSERS, SETTERS, TEMPORARIES, Op
from coprime.cores.ecc.plan import Part, Ring

_TRIES_PER_PRODUCT = 3
_NEIGHBOURS = 20
"""One try gives so many neighbouring steps a new urgency, within a period of their chain."""
_STATE_DELAY = 3
"""The flag and the digit are ready this many cycles later than a sum is."""
_NO_RESULT = (Op.MUL, Op.LESS, Op.ODD, *CHECKS)


@dataclass(frozen=True)
class Line:
    """An instruction, and the idle cycles after it."""

    op: Op
    operands: dict[str, str]
    idle: int = 0
    comment: str = ""


@dataclass(frozen=True)
class _Issue:
    """What begins in one cycle: a step, the taking of a product, or a product and a taking together."""

    cycle: int
    step: Step | None
    taken: Step | None = None

    @property
    def result(self) -> Step | None:
        return self.taken or (self.step if self.step and self.step.op not in _NO_RESULT else None)


def schedule(block: Block, part: Part, ring: Ring) -> list[Line]:
    """The block as instructions. When they end, all its results are ready and the multiplier is idle."""
    scheduler, rng = _Scheduler(block, part, ring), Random(0)
    products = sum(step.op == Op.MUL for step in scheduler.steps)
    best, best_urgency, least = None, dict[Step, float](scheduler.chain), float("inf")
    for attempt in range(1 + _TRIES_PER_PRODUCT * products * (products > 2)):
        urgency = dict(best_urgency)
        if attempt:
            first = rng.randrange(-_NEIGHBOURS // 2, len(scheduler.steps))
            for step in scheduler.steps[max(first, 0) : first + _NEIGHBOURS]:
                urgency[step] = scheduler.chain[step] + rng.uniform(-1, 1) * scheduler.period
        issues = scheduler.run(urgency)
        lines = _with_registers(block, issues, part.chunks) if issues[-1].cycle < least else None
        if lines and (cycles := sum(part.chunks + line.idle for line in lines)) <= least:
            best, best_urgency, least = lines, urgency, cycles
    if best is None:
        raise ValueError("a block needs more temporaries than there are")
    return best


class _Scheduler:
    def __init__(self, block: Block, part: Part, ring: Ring) -> None:
        self.steps, self.slot = block.steps, part.chunks
        self.period, self.latency = part.period(ring), part.latency(ring)
        self.standing = self.latency - self.slot - (part.plan.passes - 1)
        """A product must be taken within this many cycles of the start of the next."""
        assert self.standing >= self.slot
        self.earlier = {step: {*step.after, *step.inputs} for step in self.steps}
        self.later: dict[Step, list[Step]] = {step: [] for step in self.steps}
        for step in self.steps:
            for each in self.earlier[step]:
                self.later[each].append(step)
        self.chain: dict[Step, int] = {}
        for step in reversed(self.steps):
            own = self.slot + (self.latency if step.op == Op.MUL else 0)
            self.chain[step] = own + max((self.chain[each] for each in self.later[step]), default=0)

    def run(self, urgency: dict[Step, float]) -> list[_Issue]:
        missing = {step: len(self.earlier[step]) for step in self.steps}
        not_before = dict.fromkeys(self.steps, 0)
        ready = [step for step in self.steps if not missing[step]]
        under_way: deque[tuple[Step, int]] = deque()
        issues: list[_Issue] = []
        now = multiplier_free = 0

        while ready or under_way:
            starts = {
                step: max(now, not_before[step], multiplier_free if step.op == Op.MUL else 0)
                for step in ready
            }
            issue = self._next(starts, urgency, under_way, now)
            issues.append(issue)
            now = issue.cycle + self.slot
            finished = [under_way.popleft()[0]] if issue.taken else []
            if issue.step:
                ready.remove(issue.step)
                if issue.step.op == Op.MUL:
                    under_way.append((issue.step, issue.cycle))
                    multiplier_free = issue.cycle + self.period
                else:
                    finished.append(issue.step)
            for done in finished:
                for step in self.later[done]:
                    if done.op in SETTERS and step.op in CHOOSERS and done in step.after:
                        not_before[step] = max(not_before[step], now + _STATE_DELAY)
                    missing[step] -= 1
                    if not missing[step]:
                        ready.append(step)
        return issues

    def _next(
        self,
        starts: dict[Step, int],
        urgency: dict[Step, float],
        under_way: deque[tuple[Step, int]],
        now: int,
    ) -> _Issue:
        """Of all that could begin before the earliest would end, the most urgent. Delay counts against it."""
        options = [
            (_Issue(start, step), urgency[step] + (self.period if step.op == Op.MUL else 0))
            for step, start in starts.items()
        ]
        if under_way:
            oldest, started = under_way[0]
            take = _Issue(max(now, started + self.latency), None, oldest)
            deadline = under_way[1][1] + self.standing if len(under_way) > 1 else float("inf")
            allowed = [(take, urgency[oldest] - self.latency)]
            for issue, score in options:
                if issue.step and issue.step.op == Op.MUL and take.cycle <= issue.cycle <= deadline:
                    allowed.append((_Issue(issue.cycle, issue.step, oldest), score))
                elif issue.cycle + self.slot <= deadline:
                    allowed.append((issue, score))
            options = allowed
        soonest = min(issue.cycle for issue, _ in options)
        rivals = (option for option in options if option[0].cycle < soonest + self.slot)
        return max(rivals, key=lambda option: option[1] - 4 * option[0].cycle)[0]


def _with_registers(block: Block, issues: list[_Issue], slot: int) -> list[Line] | None:
    """None if the temporaries run out. A result goes straight to its register once that is free."""
    last_read = {
        source: i
        for i, issue in enumerate(issues)
        if issue.step
        for source in (*(each.source for each in (issue.step.a, issue.step.b) if each), *issue.step.entries)
    }
    free, lines, moves = list(TEMPORARIES), [], []
    home: dict[Step, str] = {}
    for i, issue in enumerate(issues):
        step, operands = issue.step, dict[str, str]()
        if step:
            for name, value in (("a", step.a), ("b", step.b)):
                if value:
                    operands[name] = value.source if isinstance(value.source, str) else home[value.source]
            for each in dict.fromkeys(step.inputs):
                if last_read[each] == i and each not in block.stores:
                    free.insert(0, home[each])
        if result := issue.result:
            wanted = block.stores.get(result)
            if wanted and last_read.get(wanted, 0) <= i:
                home[result] = wanted
            elif free:
                home[result] = free.pop(0)
                moves += [Line(Op.MOVE, {"dst": wanted, "b": home[result]})] if wanted else []
            else:
                return None
            operands = {"dst": home[result], **operands}
            if result not in last_read and not wanted:  # Only a scan's flag or digit was wanted.
                free.insert(0, home[result])
        op = (Op.MUL_TAKE if step else Op.TAKE) if issue.taken or not step else step.op
        if i + 1 < len(issues):
            idle = issues[i + 1].cycle - issue.cycle - slot
        else:
            idle = _STATE_DELAY if op in SETTERS else 0
        lines.append(Line(op, operands, idle, step.comment if step else ""))
    return lines + moves
