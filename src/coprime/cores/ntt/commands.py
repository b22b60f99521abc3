# SPDX-License-Identifier: Apache-2.0
"""The engine's commands: `forward`, `inverse` and `matvec`."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, Self

from coprime.cores.ntt import corners
from coprime.cores.ntt.plan import Plan
from coprime.cores.ntt.timing import Job
from coprime.errors import InputError
from coprime.model.commands import COMMAND_SLOT, Command, PortCase
from coprime.model.frames import Frame, Layout, Operands, Outcome, Quantity, Slot, Status

FORMS = ("plain", "ntt")
"""A form's place here is its value in the first beat."""


class _EngineCommand(Command[Plan]):
    """What all three share: a frame is a first beat, and then polynomials."""

    @property
    @abstractmethod
    def job(self) -> Job:
        """The passes that this command runs."""

    @property
    def cycle_limit(self) -> int:
        return self.plan.timing.total_cycles(self.job)

    def unmet_expectations(self, operands: Operands, expected: Operands, values: Operands) -> list[str]:
        def reduced(item: Any) -> Any:
            if isinstance(item, list | tuple):
                return [reduced(each) for each in item]
            return item % self.plan.q if isinstance(item, int) else item

        return [name for name, value in expected.items() if values.get(name) != reduced(value)]

    def port_cases(self) -> Iterator[PortCase]:
        plan = self.plan
        operands = self.accept(next(self.corner_cases()))
        beats, full = list(self.encode(operands)), (1 << plan.field_bits) - 1
        too_large = [value for value in (plan.q, full, 1 << plan.q.bit_length()) if value <= full]
        places = [(len(beats) - 1, plan.lanes - 1), (1, 0), (len(beats) // 2, plan.lanes // 2)]
        for value, (beat, lane) in zip(too_large, places, strict=False):
            shift = lane * plan.field_bits
            yield PortCase(
                [*beats[:beat], beats[beat] & ~(full << shift) | value << shift, *beats[beat + 1 :]]
            )
        used = max(slot.lsb + slot.width for slot in self.input_layout.slots if slot.first_beat == 0)
        yield PortCase([beats[0] | (1 << plan.data_bits) - (1 << used), *beats[1:]], operands)

    def _slot(self, name: str, first_beat: int, count: int, meaning: str, *per: str) -> Slot:
        """`count` polynomials, one after another."""
        plan = self.plan
        return Slot(
            name, first_beat, plan.field_bits, count * plan.n, "list", plan.lanes, meaning=meaning, per=per
        )

    def _polynomial(self, what: str, entries: Sequence[int]) -> list[int]:
        if len(entries) != self.plan.n:
            raise InputError(
                f"{what} has {len(entries)} coefficients, but n is {self.plan.n}; "
                f"give exactly {self.plan.n}, zeros included, or change --n"
            )
        return [entry % self.plan.q for entry in entries]


class _Transform(_EngineCommand):
    """One polynomial in and one out."""

    given: str
    returned: str
    forms: tuple[str, str]
    """Those of the operand and of the result."""

    def agrees_with(self, name: str, values: Operands) -> bool:
        return (name, values[name]) in zip(("vector_form", "result_form"), self.forms, strict=True)

    @property
    def operands(self) -> Sequence[Quantity]:
        return [Quantity("a", f"{self.plan.n} {self.given}, of any sign; taken modulo q", "polynomial")]

    @property
    def results(self) -> Sequence[Quantity]:
        return [Quantity("r", f"{self.plan.n} {self.returned}, each in [0, q)", "polynomial")]

    @property
    def input_layout(self) -> Layout:
        return Layout(
            self.plan.data_bits, (COMMAND_SLOT, self._slot("a", 1, 1, f"The {self.given}, each below q"))
        )

    @property
    def output_layout(self) -> Layout:
        return Layout(self.plan.data_bits, (self._slot("r", 0, 1, f"The {self.returned}, each in [0, q)"),))

    def validate_operands(self, operands: Operands) -> Operands:
        return {"a": self._polynomial("operand a", operands["a"])}

    def corner_cases(self) -> Iterator[Operands]:
        return ({"command": self.name, "a": a} for a in corners.polynomials(self.plan.algebra))

    def random_operands(self, rng: Random) -> Operands:
        return {"command": self.name, "a": corners.uniform(self.plan.algebra, rng)}


class Forward(_Transform):
    """r = NTT(a)."""

    name = "forward"
    code = 1
    summary = "The NTT form of a polynomial"
    given = "coefficients, low degree first"
    returned = "entries of the NTT form"
    forms = "plain", "ntt"

    @property
    def job(self) -> Job:
        return Job(transforms=True)

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"r": self.plan.algebra.forward(operands["a"])})


class Inverse(_Transform):
    """r = NTT^-1(a)."""

    name = "inverse"
    code = 2
    summary = "The polynomial that has a given NTT form"
    given = Forward.returned
    returned = Forward.given
    forms = "ntt", "plain"

    @property
    def job(self) -> Job:
        return Job(inverts=True)

    def reference(self, operands: Operands) -> Outcome:
        return Outcome(Status.OK, {"r": self.plan.algebra.inverse(operands["a"])})


class Matvec(_EngineCommand):
    """r = matrix * vector, at the sizes and in the forms of `job`."""

    name = "matvec"
    code = 3
    summary = "A matrix of polynomials in NTT form, times a vector"

    def __init__(self, plan: Plan, job: Job | None = None) -> None:
        super().__init__(plan)
        self._job = job or Job(
            plan.max_rows, plan.max_columns, transforms=True, multiplies=True, inverts=True
        )

    @property
    def job(self) -> Job:
        return self._job

    @property
    def operands(self) -> Sequence[Quantity]:
        rows, columns = self.plan.max_rows, self.plan.max_columns
        return [
            Quantity("matrix", f"Up to {rows} row(s) of up to {columns} polynomial(s) in NTT form", "matrix"),
            Quantity("vector", "A polynomial for each column", "vector"),
            Quantity("vector_form", "The form of the vector; plain by default", "word", True, FORMS),
            Quantity("result_form", "The form of the result; plain by default", "word", True, FORMS),
        ]

    @property
    def results(self) -> Sequence[Quantity]:
        return [Quantity("r", "A polynomial for each row, with entries in [0, q)", "vector")]

    def validate_operands(self, operands: Operands) -> Operands:
        matrix, vector = operands["matrix"], operands["vector"]
        for name, count, unit, option, most in (
            ("matrix", len(matrix), "rows", "--max-rows", self.plan.max_rows),
            ("vector", len(vector), "polynomials", "--max-columns", self.plan.max_columns),
        ):
            if not 1 <= count <= most:
                raise InputError(f"operand {name} has {count} {unit}; this core takes 1 to {most} ({option})")
        for i, row in enumerate(matrix):
            if len(row) != len(vector):
                raise InputError(f"matrix[{i}] has {len(row)} polynomials, but the vector has {len(vector)}")
        return {
            "matrix": [
                [self._polynomial(f"matrix[{i}][{j}]", each) for j, each in enumerate(row)]
                for i, row in enumerate(matrix)
            ],
            "vector": [self._polynomial(f"vector[{j}]", each) for j, each in enumerate(vector)],
            **{name: operands.get(name, "plain") for name in ("vector_form", "result_form")},
        }

    def sized(self, operands: Operands) -> Self:
        job = Job(
            len(operands["matrix"]),
            len(operands["vector"]),
            transforms=operands.get("vector_form") != "ntt",
            multiplies=True,
            inverts=operands.get("result_form") != "ntt",
        )
        return type(self)(self.plan, job)

    @property
    def header(self) -> Mapping[str, int]:
        return {
            **super().header,
            "rows": self.job.rows,
            "columns": self.job.columns,
            "vector_form": int(not self.job.transforms),
            "result_form": int(not self.job.inverts),
        }

    @property
    def input_layout(self) -> Layout:
        plan, rows, columns = self.plan, self.job.rows, self.job.columns
        matrix_beat = 1 + columns * plan.timing.lines
        return Layout(
            plan.data_bits,
            (
                COMMAND_SLOT,
                Slot("rows", 0, 8, lsb=8, meaning=f"From 1 to {plan.max_rows}"),
                Slot("columns", 0, 8, lsb=16, meaning=f"From 1 to {plan.max_columns}"),
                Slot("vector_form", 0, 1, lsb=24, meaning="0: plain; 1: NTT form"),
                Slot("result_form", 0, 1, lsb=25, meaning="0: plain; 1: NTT form"),
                self._slot("vector", 1, columns, "Its polynomials in turn; entries below q", "columns"),
                self._slot(
                    "matrix", matrix_beat, rows * columns, "Row by row; entries below q", "rows", "columns"
                ),
            ),
        )

    @property
    def output_layout(self) -> Layout:
        slot = self._slot("r", 0, self.job.rows, "Its polynomials in turn; entries in [0, q)", "rows")
        return Layout(self.plan.data_bits, (slot,))

    def encode(self, operands: Operands) -> Sequence[int]:
        matrix = _flat([each for row in operands["matrix"] for each in row])
        return super().encode({"vector": _flat(operands["vector"]), "matrix": matrix})

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        entries, n = super().decode(operands, beats)["r"], self.plan.n
        return {"r": [entries[i : i + n] for i in range(0, len(entries), n)]}

    def reference(self, operands: Operands) -> Outcome:
        ring, job, vector = self.plan.algebra, self.sized(operands).job, operands["vector"]
        vector = [ring.forward(each) for each in vector] if job.transforms else vector
        sums = [ring.dot(row, vector) for row in operands["matrix"]]
        return Outcome(Status.OK, {"r": [ring.inverse(each) for each in sums] if job.inverts else sums})

    def predict(self, operands: Operands) -> Frame:
        return Frame(Status.OK, self.output_layout.pack({"r": _flat(self.reference(operands).values["r"])}))

    def corner_cases(self) -> Iterator[Operands]:
        plan = self.plan
        cases = corners.products(plan.algebra, plan.max_rows, plan.max_columns, plan.multiplier.factor)
        return ({"command": self.name, **case} for case in cases)

    def random_operands(self, rng: Random) -> Operands:
        ring = self.plan.algebra
        rows, columns = rng.randint(1, self.plan.max_rows), rng.randint(1, self.plan.max_columns)
        forms = rng.choice(FORMS), rng.choice(FORMS)
        return {
            "command": self.name,
            **corners.filled(rows, columns, lambda: corners.uniform(ring, rng), *forms),
        }

    def refused_headers(self) -> Iterator[int]:
        rows, columns = self.plan.max_rows, self.plan.max_columns
        for sizes in ((0, 1), (1, 0), (rows + 1, 1), (1, columns + 1), (0x81, columns), (rows, 0x81)):
            yield self.code | sizes[0] << 8 | sizes[1] << 16


def _flat(polynomials: Sequence[Sequence[int]]) -> list[int]:
    return [entry for polynomial in polynomials for entry in polynomial]
