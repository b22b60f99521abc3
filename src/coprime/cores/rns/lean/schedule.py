# SPDX-License-Identifier: Apache-2.0
"""Places the jobs of each routine in time, and assembles the two sequencers' programs."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from coprime.cores.rns.lean.jobs import FIELD_BITS, PACE, SUM_DELAY, SUMS, ChannelJob, Job, MatrixJob
from coprime.cores.rns.lean.routines import Routine, routines
from coprime.cores.rns.lean.shape import Shape
from coprime.model import microcode
from coprime.model.design import Bits, Rom

CALL_CYCLES = 3
"""The cycles between one routine's last step and the next one's first."""

_ENTRY_BITS = 16
_PACE_TITLE = "An instruction lasts final_step + 1 cycles, and `last` ends its routine."


@dataclass(frozen=True)
class Program:
    """One sequencer's ROM, and where each routine starts in it."""

    rom: Rom
    entries: Bits


@dataclass(frozen=True)
class Schedule:
    """Both programs, and the cycles from each routine's call to the next call."""

    matrix: Program
    channels: Program
    cycles: Mapping[Routine, int]


@dataclass(frozen=True)
class _Timetable:
    starts: Sequence[tuple[int, Job]]
    length: int


@cache
def schedule(shape: Shape) -> Schedule:
    """The schedule for one size of core."""
    timetables = {name: _place(jobs) for name, jobs in routines(shape).items()}
    return Schedule(
        _assemble(timetables, MatrixJob),
        _assemble(timetables, ChannelJob),
        {name: timetable.length + CALL_CYCLES for name, timetable in timetables.items()},
    )


def _place(jobs: Sequence[Job]) -> _Timetable:
    """Start each job as early as its engine and its data allow, element by element.

    A routine lasts until all that it writes has landed, but for the sums of a pass that it leaves
    to the next routine. So each routine allows for such sums when it starts.
    """
    written: dict[Hashable, int] = {SUMS: SUM_DELAY - 1 - CALL_CYCLES}
    read: dict[Hashable, int] = {}
    free = {MatrixJob: 0, ChannelJob: 0}
    starts = []
    for job in jobs:
        start = max(
            free[type(job)],
            *(written.get(place, 0) - cycle for place, cycle in job.reads()),
            *(read.get(place, 0) + 1 - cycle for place, cycle in job.writes()),
        )
        for place, cycle in job.reads():
            read[place] = max(read.get(place, 0), start + cycle)
        written.update((place, start + cycle) for place, cycle in job.writes())
        free[type(job)] = start + job.steps
        starts.append((start, job))
    del written[SUMS]
    return _Timetable(starts, max(*free.values(), *written.values()))


def _assemble(timetables: Mapping[Routine, _Timetable], engine: type[Job]) -> Program:
    operations = {mnemonic: {"active": True, **fields} for mnemonic, fields in engine.OPERATIONS.items()}
    program = microcode.Program(
        microcode.Format(*PACE, *engine.FIELDS), {**operations, "wait": {}}, f"{engine.TITLE}\n{_PACE_TITLE}"
    )
    for routine, timetable in timetables.items():
        program.routine(routine.name.lower())
        instructions = list(_instructions(timetable, engine))
        for count, (steps, job) in enumerate(instructions, 1):
            mnemonic, operands = job.assembly() if job else ("wait", {})
            pace = {"final_step": steps - 1, "last": count == len(instructions)}
            program.emit(mnemonic, job.comment if job else "", **operands, **pace)
    program.routine("spare")
    program.emit("wait", "for the fetch that runs ahead")
    entries = (program.labels.get(routine.name.lower(), 0) for routine in Routine)
    return Program(program.rom(), Bits.packed(_ENTRY_BITS, entries))


def _instructions(timetable: _Timetable, engine: type[Job]) -> Iterator[tuple[int, Job | None]]:
    """One engine's jobs with the waits between them. The channel unit's last wait ends the routine."""
    now = 0
    for start, job in timetable.starts:
        if isinstance(job, engine):
            yield from _waits(start - now)
            yield job.steps, job
            now = start + job.steps
    if engine is ChannelJob:
        yield from _waits(timetable.length - now)


def _waits(cycles: int) -> Iterator[tuple[int, None]]:
    longest = 1 << FIELD_BITS
    for done in range(0, cycles, longest):
        yield min(longest, cycles - done), None
