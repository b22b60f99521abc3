# SPDX-License-Identifier: Apache-2.0
"""The curves' programs linked into one design: its two ROMs, its tables, and the cycles of each job."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from coprime.cores.ecc import edwards, isa, ladder, weierstrass
from coprime.cores.ecc.assembler import Assembler
from coprime.cores.ecc.isa import CONSTANT_BITS, JOB, PORTS, REGISTER_BITS, RING, Flow, Named, Op
from coprime.cores.ecc.plan import Part, Plan
from coprime.cores.ecc.routines import write_wipe
from coprime.model.design import Bits, Design, Rom
from coprime.model.frames import ceil_div, join_words, split_words
from coprime.model.microcode import Program, Value

_LEGEND = """\
cp_ecc_pkg.sv defines the instructions. Each takes a cycle for each chunk of a value, and then idles.
The number n lies over the fields a and b. A name with # is a constant. io0 to io4 hold the operands and
results, and t0 up are temporaries. `mul` starts a product, and a later `take` fetches the oldest;
`mul_take` does both.
"""
_CODED_BITS = 35
_STARTING_CYCLES = 4
"""From the last input beat, or from the wipe's clearing, to the first instruction."""
_ENDING_CYCLES = 4
"""From the last instruction to the first result beat."""


@dataclass(frozen=True)
class Job:
    """One command on one curve. The counts are of registers; a verdict is one beat of one."""

    curve: str
    command: str
    header: int
    """The first beat. Where it names no curve, any will do."""
    operands: int
    results: int
    is_verdict: bool


class Firmware:
    """`assemblers` has a program for each of the plan's curves, by its name."""

    def __init__(self, plan: Plan, assemblers: Mapping[str, Assembler]) -> None:
        self.plan, self._assemblers = plan, assemblers
        used = max(max(asm.numbers(constants=False).values()) + 1 for asm in assemblers.values())
        assert used <= 1 << REGISTER_BITS
        self.registers = used
        self._wiper = Assembler(plan.longest)
        write_wipe(self._wiper, [*PORTS, *(f"r{i}" for i in range(len(PORTS), used))])

    def cycles(self, curve: str, command: str) -> int:
        """From the last input beat to the first result beat."""
        return _STARTING_CYCLES + self._assemblers[curve].cycles[command] + _ENDING_CYCLES

    @property
    def wiping_cycles(self) -> int:
        """From the last result beat, or a reset, to the first cycle in which a beat is taken."""
        return 1 + _STARTING_CYCLES + self._wiper.cycles["wipe"] + 1

    def design(self, jobs: Sequence[Job]) -> Design:
        """The hardware that does these jobs, each of which is first shown to keep within its bounds."""
        for job in jobs:
            self._assemblers[job.curve].prove(job.command, job.operands, job.results)
        plan, rings = self.plan, self.plan.rings
        program, (constants, rows) = self._program, self._constants
        pauses = (int(each.operands["n"]) for each in program.instructions if each.mnemonic == "wait")
        most_digits = max(ring.digits for _, ring in rings)
        sources, apart = plan.fold_sources
        parameters: dict[str, int | Bits] = {
            "JOBS": len(jobs) + 1,
            "JOB_TABLE": Bits.packed(JOB.bits, [JOB.pack({"is_verdict": 1}), *map(self._job, jobs)]),
            "RINGS": len(rings),
            "RING_TABLE": Bits.packed(RING.bits, map(self._ring, range(len(rings)))),
            "CHUNK_BITS": plan.chunk_bits,
            "CHUNKS": plan.longest.chunks,
            "FEWEST_CHUNKS": min(part.chunks for part in plan.parts.values()),
            "PROGRAM_WORDS": len(program),
            "WAIT_BITS": max([isa.MAX_IDLE, *pauses]).bit_length(),
            "REGISTERS": 8 * ceil_div(self.registers, 8),  # A multiple of 8 shortens the adders of addresses.
            "CONSTANT_WORDS": len(constants.words),
            "CONSTANT_ROWS": Bits.packed(16, (row for part, _ in rings for row in rows[part.curve.name])),
            "DIGIT_BITS": plan.digit_bits,
            "MOST_DIGITS": most_digits,
            "LIMB_BITS": plan.limb_bits,
            "CELLS": plan.cells,
            "PASSES": plan.passes,
            "LIFTS": Bits.packed(most_digits * plan.digit_bits, (ring.lift for _, ring in rings)),
            "FOLDS": Bits.packed(plan.passes * plan.cells * plan.limb_bits, (ring.fold for _, ring in rings)),
            "FOLD_SOURCES": Bits.packed(8, sources),
            "FOLD_APART": Bits.packed(1, apart),
        }
        return Design("cp_ecc", parameters, {"program": program.rom(), "constants": constants})

    def _job(self, job: Job) -> int:
        return JOB.pack(
            {
                "curve": job.header >> 8,
                "code": job.header & 0xFF,
                "entry": self._program.labels[self._label(job.curve, job.command)],
                "last_word": self.plan.parts[job.curve].curve.words - 1,
                "last_operand": job.operands - 1,
                "last_result": job.results - 1,
                "is_verdict": job.is_verdict,
            }
        )

    def _ring(self, number: int) -> int:
        part, ring = self.plan.rings[number]
        residues = {f"{name}_residue": getattr(ring, name) % 3 for name in ("r", "lift", "multiple")}
        return RING.pack({"digits": ring.digits, "last_chunk": part.chunks - 1, **residues})

    def _label(self, curve: str, routine: str) -> str:
        return f"{curve}.{routine}" if len(self.plan.curves) > 1 else routine

    @cached_property
    def _program(self) -> Program:
        """The wipe comes first, at address 0."""
        title = _LEGEND
        for name, asm in self._assemblers.items():
            title += f"\nThe curve {name} has values of {asm.part.chunks} chunks, and these constants:\n"
            title += "".join(f"{each} = {asm.constants[each]:#x}\n" for each in asm.numbers(constants=True))
        program = Program(isa.Word(), {op.name.lower(): {"op": op} for op in Op}, title)
        for curve, asm in (("all", self._wiper), *self._assemblers.items()):
            numbers = asm.numbers(constants=False)
            numbers |= {name: (1 << CONSTANT_BITS) + i for name, i in asm.numbers(constants=True).items()}
            for routine, code in asm.code.items():
                program.routine(self._label(curve, routine))
                for each in code:
                    line = each.line
                    fields: dict[str, Value] = {
                        key: Named(numbers[at], at) for key, at in line.operands.items()
                    }
                    if each.n is not None:
                        fields["n"] = self._label(curve, each.n) if isinstance(each.n, str) else each.n
                    if line.idle:
                        fields["idle"] = line.idle
                    if each.flow != Flow.NEXT:
                        fields["flow"] = each.flow
                    program.emit(line.op.name.lower(), line.comment, **fields)
        return program

    @cached_property
    def _constants(self) -> tuple[Rom, dict[str, list[int]]]:
        """The ROM, and for each curve the address at which each chunk's row starts."""
        plan, words, rows = self.plan, list[int](), {}
        for name, asm in self._assemblers.items():
            values = {i: asm.constants[each] for each, i in asm.numbers(constants=True).items()}
            count, chunks = 4 * ceil_div(max(values, default=0) + 1, 4), asm.part.chunks
            rows[name] = [len(words) + count * min(chunk, chunks - 1) for chunk in range(plan.longest.chunks)]
            split = [split_words(values.get(i, 0), plan.chunk_bits, chunks) for i in range(count)]
            words += [_coded(each[chunk], plan.chunk_bits) for chunk in range(chunks) for each in split]
        # Synthesis may build a small ROM of logic, and would then give equal columns one output register,
        # whose flip would change two bits. No program reads these words, which make all columns differ.
        width = plan.chunk_bits // 32 * _CODED_BITS
        words += [
            join_words((bit + 1 >> i & 1 for bit in range(width)), 1) for i in range(width.bit_length())
        ]
        return Rom(width, words), rows


def _coded(chunk: int, bits: int) -> int:
    """As `cp_ecc_registers` stores it: each 32 bits under their parity and their residue."""
    banks = split_words(chunk, 32, bits // 32)
    return join_words((each.bit_count() % 2 << 34 | each % 3 << 32 | each for each in banks), _CODED_BITS)


@lru_cache(maxsize=16)
def firmware_of(plan: Plan) -> Firmware:
    return Firmware(plan, {name: _program_of(part) for name, part in plan.parts.items()})


def _program_of(part: Part) -> Assembler:
    asm = Assembler(part)
    {"x25519": ladder.write, "ed25519": edwards.write}.get(part.curve.name, weierstrass.write)(asm)
    return asm
