# SPDX-License-Identifier: Apache-2.0
"""A system's testbench: a script of accesses that keeps all its cores at work at once."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import zip_longest
from random import Random

from coprime.bundle.bus.register_bus import RegisterBus
from coprime.bundle.bus.registers import PAGE_WORDS, WORD_BITS
from coprime.bundle.rendering import memory_file, render
from coprime.cores.system import System
from coprime.model.frames import Frame, split_words
from coprime.model.spec import Spec

_ROUNDS = 2
_STEP_BITS = 80
_ALL = (1 << WORD_BITS) - 1


class _Kind(IntEnum):
    WRITE = 0
    COMPARE = 1
    POLL = 2
    INTERRUPT = 3


def _step(kind: _Kind, address: int, value: int, mask: int = _ALL) -> int:
    return kind << 76 | address << 64 | mask << 32 | value


class _Core:
    """The steps that concern one core. It runs its quickest command, to keep the run short."""

    def __init__(self, spec: Spec, bus: RegisterBus, offset: int) -> None:
        self._bus, self._offset = bus, offset
        self._registers = {register.name: register for register in bus.registers}
        self.command = min(spec.commands, key=lambda command: command.cycle_limit)

    def _access(self, kind: _Kind, name: str, word: int = 0, index: int = 0, **fields: int) -> int:
        """With `fields`, those alone are written or compared."""
        register = self._registers[name]
        chosen = [field for field in register.fields if field.name in fields]
        value = word | sum(fields[field.name] << field.lsb for field in chosen)
        mask = sum(field.mask for field in chosen) or _ALL
        return _step(kind, self._offset + register.offset + 4 * index, value, mask)

    def opening(self) -> Iterator[int]:
        yield from (self._access(_Kind.COMPARE, name, value) for name, value in self._bus.identity.items())
        yield self._access(_Kind.WRITE, "IRQ_ENABLE", DONE=1)

    def exchange(self, seed: int) -> tuple[list[int], list[int]]:
        """The steps that send a random operation, and those that check its answer."""
        operands = self.command.accept(self.command.random_operands(Random(seed)))
        sized = self.command.sized(operands)
        return [*self._sending(sized.encode(operands))], [*self._checking(sized.predict(operands))]

    def _sending(self, beats: Sequence[int]) -> Iterator[int]:
        words = _words(beats, self._bus.beat_words[0])
        for i, word in enumerate(words, 1):
            yield self._access(_Kind.POLL, "STATUS", IN_READY=1)
            yield self._access(_Kind.WRITE, "DATA_LAST" if i == len(words) else "DATA_IN", word)

    def _checking(self, answer: Frame) -> Iterator[int]:
        words = _words(answer.beats, self._bus.beat_words[1])
        for first in range(0, len(words), PAGE_WORDS):
            page = words[first : first + PAGE_WORDS]
            status = {"RESULT": answer.status, "OUT_LAST": first + len(page) == len(words), "ERROR": 0}
            yield self._access(_Kind.POLL, "STATUS", OUT_VALID=1)
            yield self._access(_Kind.COMPARE, "STATUS", OUT_WORDS=len(page), **status)
            yield from (self._access(_Kind.COMPARE, "DATA_OUT", word, i) for i, word in enumerate(page))
            yield self._access(_Kind.WRITE, "CONTROL", NEXT=1)


def _words(beats: Sequence[int], beat_words: int) -> list[int]:
    return [word for beat in beats for word in split_words(beat, WORD_BITS, beat_words)]


def script_testbench(system: System, buses: Mapping[str, RegisterBus], top: str) -> dict[str, str]:
    """`tb/tb.sv` and its script."""
    cores = [_Core(spec, buses[name], system.offsets[name]) for name, spec in system.cores.items()]
    steps = [step for core in cores for step in core.opening()]
    for seed in range(_ROUNDS):
        sent, checked = zip(*(core.exchange(seed) for core in cores), strict=True)
        steps += [step for turn in zip_longest(*sent) for step in turn if step is not None]
        for checks in checked:  # While an answer is left, it raises the interrupt.
            steps += [_step(_Kind.INTERRUPT, 0, 1), *checks]
        steps.append(_step(_Kind.INTERRUPT, 0, 0))
    patience = 2 * max(spec.cycle_limit for spec in system.cores.values()) + system.settling_cycles + 1000
    values = {"steps": len(steps), "patience": min(patience, 2**31 - 1), "kinds": list(_Kind)}
    return {
        "tb/tb.sv": render("system/tb.sv", top=top, bus=next(iter(buses.values())), **values),
        f"{top}_tb_script.mem": memory_file(_STEP_BITS, steps),
    }
