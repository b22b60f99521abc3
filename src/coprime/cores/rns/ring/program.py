# SPDX-License-Identifier: Apache-2.0
"""The ring's program and ROM contents for one pair of bases.

A step computes a*b/R in each unit, R being 2^17 for generic moduli and 1 for pseudo-Mersenne ones, and
the constants carry the powers of R that undo this. Residues in base A are stored as they are. Those in
base B are stored times their extension weights, so a result is at once the second extension's terms.

With c rows a base, the moduli rows and the work RAM's addresses are:

    0 .. c-1    base A     Z, then Z*Y, then the first extension's terms, then the new Z
    c .. 2c-1   base B     Z, then Z*Y, then the new Z
    2c, 2c+1    rows for OSBE's v: the last modulus of A, then of B, in every unit
    2c .. 3c-1  work RAM   the first extension's sums
    3c          work RAM   for OSBE: a unit's share of v, then the last row of terms with v in it
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from coprime.cores.rns.bases import WIDTH, BasePair
from coprime.cores.rns.ring.channels import Expansion, Grid
from coprime.cores.rns.ring.code import Block, Factor, Instruction, Kind, Program, Routine, space_out
from coprime.model.design import Rom

_COUNTED = 1 << WIDTH
"""Set in a constant to make the Cox unit count the term that it multiplies."""


@dataclass(frozen=True)
class _Extension:
    """One of a multiplication's two base extensions."""

    source: Expansion
    source_row: int
    v_row: int
    moduli: Sequence[int]
    """The target base."""
    scales: Sequence[int]
    """Each target channel gets the value times this."""
    target_row: int
    target_address: int


class Writer:
    """Writes the routines and the ROMs for a pair of bases on a number of units."""

    def __init__(self, bases: BasePair, units: int, pseudo_mersenne: bool) -> None:
        self._bases = bases
        self._grid = Grid(bases.channels, units)
        self._units, self._rows = units, self._grid.rows
        self._radix = 1 if pseudo_mersenne else 1 << WIDTH
        self._is_osbe = bases.cox is None
        self._latency = 8 if self._is_osbe else 9
        self.from_a = Expansion(bases.a, self._is_osbe, exact=False)
        self.from_b = Expansion(bases.b, self._is_osbe, exact=True)

    @property
    def key_weights(self) -> list[int]:
        """The w_i in the per-key constants -w_i / n mod a_i."""
        pairs = zip(self.from_a.weights, self._bases.a.moduli, strict=True)
        return [weight * self._radix**2 % m for weight, m in pairs]

    def program(self, *, send_both_bases: bool, exponent_words: int) -> Program:
        """Every routine, spaced so that it may follow whatever the script puts before it."""
        blocks = self._multiply()
        multiply = self._spaced(blocks, after=self._spaced(blocks))
        routines = {
            Routine.LOAD_KEY: self._load(scaled=False),
            Routine.LOAD_VALUE: [*self._load(scaled=True), Instruction(self._latency - 1)],
            Routine.MULTIPLY: multiply,
            Routine.STORE: self._spaced(self._store(send_both_bases), after=multiply),
            Routine.LOAD_EXPONENT: (
                [Instruction(exponent_words, Kind.RECEIVE), Instruction()] if exponent_words else []
            ),
        }
        values = tuple(f"{base}{row}" for base in "ab" for row in range(self._rows))
        sums = tuple(f"sum{row}" for row in range(self._rows))
        return Program(routines, values + ("last_a", "last_b") * self._is_osbe, (*values, *sums, "v"))

    def unit_roms(self, program: Program, unit: int) -> dict[str, Rom]:
        """One unit's ROMs, by the names that `cp_rns_ring_core.sv` gives their files."""
        cox, moduli = self._bases.cox, self._moduli(unit)
        roms = {"constants": Rom(WIDTH + 1 if cox else WIDTH, program.constants(unit))}
        if self._radix == 1:
            roms["moduli"] = Rom((WIDTH + 1) // 2, [(1 << WIDTH) - m for m in moduli])
        else:
            roms["moduli"] = Rom(
                2 * WIDTH, [pow(m, -1, 1 << WIDTH) << WIDTH | (1 << WIDTH) - m for m in moduli]
            )
        if cox:
            words = []
            for extension in reversed(self._extensions):
                alpha = int(cox.alpha * (1 << cox.kept_bits)) if extension.source.exact else 0
                for row in range(self._rows):
                    channel = self._grid.channel(row, unit)
                    words.append(
                        alpha << WIDTH | self._scaled(extension, channel, -extension.source.base.product)
                    )
            roms["cox"] = Rom(cox.kept_bits + WIDTH, words)
        return {f"{name}{unit:02}": rom for name, rom in roms.items()}

    def _moduli(self, unit: int) -> list[int]:
        a, b = self._bases.a.moduli, self._bases.b.moduli
        own = [base[self._grid.channel(row, unit)] for base in (a, b) for row in range(self._rows)]
        return [*own, a[-1], b[-1]] if self._is_osbe else own

    def _spaced(self, blocks: Sequence[Block], after: Sequence[Instruction] = ()) -> list[Instruction]:
        return space_out(blocks, self._units, self._latency, after)

    def _times_in_b(self, row: int, factors: Sequence[int]) -> Instruction:
        """One step that multiplies a row of base B by a factor for each channel."""
        moduli = self._bases.b.moduli
        constants = self._grid.across(row, lambda j: factors[j] * self._radix % moduli[j])
        return Instruction(factor=Factor.CONSTANT, constants=[constants], row=self._rows + row)

    # ---- Input and output ----

    def _load(self, *, scaled: bool) -> list[Instruction]:
        """Shift each row into the ring. The step that completes it also multiplies and stores it."""
        code = []
        for address in range(2 * self._rows):
            in_b, row = divmod(address, self._rows)
            width = self._grid.width(row)
            shifts = [Kind.RECEIVE] * width + [Kind.REPEAT] * (self._units - width)
            code += [Instruction(shifts[:-1].count(kind), kind) for kind in dict.fromkeys(shifts[:-1])]
            step = self._times_in_b(row, self.from_b.weights) if scaled and in_b else Instruction(row=address)
            code.append(replace(step, kind=shifts[-1], first=True, target=address, is_result=True))
        return code

    def _store(self, both_bases: bool) -> list[Block]:
        rows = range(self._rows)
        code, places = [], [(row, row) for row in rows]
        if both_bases:
            pairs = zip(self.from_b.weights, self._bases.b.moduli, strict=True)
            unweights = [pow(weight, -1, m) for weight, m in pairs]
            for row in rows:
                at = self._rows + row
                code.append(replace(self._times_in_b(row, unweights), source=at, first=True, target=at))
                places.append((row, at))
        code += [Instruction(self._grid.width(row), Kind.SEND, at, rotates=True) for row, at in places]
        code[-1] = replace(code[-1], ends_frame=True)
        code.append(Instruction(2))  # The last word leaves the ring before the next frame may enter it.
        return [[instruction] for instruction in code]

    # ---- The multiplication ----

    @cached_property
    def _extensions(self) -> tuple[_Extension, _Extension]:
        a, b, c = self._bases.a, self._bases.b, self._rows
        pairs = zip(self.from_b.weights, b.moduli, strict=True)
        over_a = [weight * self._radix * pow(a.product, -1, m) for weight, m in pairs]
        return (
            _Extension(self.from_a, 0, 2 * c, b.moduli, over_a, target_row=c, target_address=2 * c),
            _Extension(self.from_b, c, 2 * c + 1, a.moduli, [1] * len(a), target_row=0, target_address=0),
        )

    def _multiply(self) -> list[Block]:
        """Z = (Z*Y + V*n) / A, where V = -Z*Y/n mod A, or that plus A."""
        c = self._rows
        to_b, to_a = self._extensions
        blocks: list[Block] = [
            [Instruction(source=row, factor=factor, row=row, first=True, target=row)]
            for factor, rows in ((Factor.OPERAND, 2 * c), (Factor.KEY, c))
            for row in range(rows)
        ]
        blocks += self._extend(to_b)
        # Z*Y in base B holds the weight twice and 1/R once.
        pairs = zip(self.from_b.weights, self._bases.b.moduli, strict=True)
        over_a = [self._radix * pow(weight * self._bases.a.product, -1, m) for weight, m in pairs]
        for row in range(c):
            product = replace(self._times_in_b(row, over_a), source=c + row, first=True)
            multiple = Instruction(source=2 * c + row, factor=Factor.KEY, row=c + row)
            blocks.append([product, replace(multiple, target=c + row, is_result=True)])
        return blocks + self._extend(to_a)

    def _extend(self, extension: _Extension) -> list[Block]:
        sums = [self._inner_product(extension, row) for row in range(self._rows)]
        if not self._is_osbe:
            return list(sums)
        share, gather = self._find_v(extension)
        if self._rows == 1:
            return [share, gather, *sums]
        # While the shares of v are in the pipeline, row 0 sums the terms that do not need it. Picking
        # that sum up again costs one cycle.
        head, tail = sums[0]
        begin = [replace(head, target=tail.target)]
        finish = [Instruction(source=tail.target, row=tail.row, first=True), tail]
        return [share, begin, gather, sums[1], finish, *sums[2:]]

    def _inner_product(self, extension: _Extension, row: int) -> Block:
        """One row of the target base: the full rows of terms, if there are any, and then the last."""
        last = self._rows - 1
        parts = [
            (extension.source_row, range(last)),
            (3 * self._rows if self._is_osbe else extension.source_row + last, range(last, last + 1)),
        ]
        mark = 0 if self._is_osbe else _COUNTED
        targets = self._grid.across(row, int)
        block: list[Instruction] = []
        for source, term_rows in parts:
            constants = [
                [
                    0 if i is None else mark | self._scaled(extension, j, extension.source.cofactors[i])
                    for i, j in zip(step, targets, strict=True)
                ]
                for term_row in term_rows
                for step in self._passing[term_row]
            ]
            if constants:
                step = _by_constants(source, constants, extension.target_row + row)
                block.append(replace(step, rotates=True, first=not block))
        block[-1] = replace(
            block[-1], target=extension.target_address + row, is_result=extension.source.exact
        )
        return block

    def _find_v(self, extension: _Extension) -> tuple[Block, Block]:
        """Each unit sums its own terms' share of v; then the shares go round the ring.

        The units that hold the last channel add them up, and the others keep their last row's term.
        """
        grid, last, place = self._grid, self._rows - 1, 3 * self._rows
        moduli, weights = extension.source.base.moduli, extension.source.v_weights
        own = [
            [
                weights[grid.channel(row, unit)] * self._radix % moduli[-1] if unit < grid.width(row) else 0
                for unit in range(self._units)
            ]
            for row in range(self._rows)
        ]
        share = replace(_by_constants(extension.source_row, own, extension.v_row), first=True, target=place)
        row = extension.source_row + last
        adds = grid.across(last, lambda i: self._radix % moduli[i] if i == len(moduli) - 1 else 0)
        keeps = grid.across(last, lambda i: 0 if i == len(moduli) - 1 else self._radix % moduli[i])
        gather = [_by_constants(row, [keeps], row)] if any(keeps) else []
        gather.append(replace(_by_constants(place, [adds] * self._units, row), rotates=True, target=place))
        gather[0] = replace(gather[0], first=True)
        return [share], gather

    @cached_property
    def _passing(self) -> list[list[list[int | None]]]:
        return [self._grid.passing(row) for row in range(self._rows)]

    def _scaled(self, extension: _Extension, channel: int, value: int) -> int:
        modulus = extension.moduli[channel]
        return value % modulus * extension.scales[channel] * self._radix % modulus


def _by_constants(source: int, constants: Sequence[Sequence[int]], row: int) -> Instruction:
    return Instruction(len(constants), source=source, factor=Factor.CONSTANT, constants=constants, row=row)
