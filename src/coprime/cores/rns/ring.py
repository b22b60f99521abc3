"""`--arch ring`: the SIMD machine of Debelle, Tisserand and Bigou, with residues at its ports."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from coprime.cores.common.design import Bits, Datasheet, Design
from coprime.cores.common.frames import Frame, Layout, Operands, Slot, Status, ceil_div
from coprime.cores.common.options import DERIVED, Count
from coprime.cores.common.spec import PortCase
from coprime.cores.rns import ring_datasheet
from coprime.cores.rns.bases import WIDTH, BasePair, select_bases
from coprime.cores.rns.extensions import from_residues, to_residues
from coprime.cores.rns.montgomery import Multiplier
from coprime.cores.rns.ring_code import Program, Routine
from coprime.cores.rns.ring_program import Assembler
from coprime.cores.rns.spec import Rns
from coprime.errors import CheckError, InputError

_DATA_BITS = 24
_EXPONENT_WORD = 16
_OPS = ("montmul", "mul", "exp")


class Ring(Rns):
    """Functional units on a ring, each reducing every product. The host converts to and from residues."""

    summary = "The paper's ring of 17-bit units, with OSBE or KBE; residues in and out"
    presets = {
        "ring507": {"bits": 507, "units": 4, "op": "montmul"},
        "ring1024": {"bits": 1024, "units": 4, "op": "montmul"},
        "ring2048": {"bits": 2048, "units": 8, "op": "montmul"},
        "ring4096": {"bits": 4096, "units": 16, "op": "montmul"},
    }
    examples = (
        {"bits": 40, "units": 2, "op": "montmul"},
        {"bits": 10, "units": 3, "op": "exp", "extension": "kbe"},
        {"bits": 35, "units": 2, "op": "exp", "timing": "variable", "moduli": "pseudo-mersenne"},
        {"bits": 130, "units": 3, "op": "mul"},
    )

    arch: Literal["ring"] = Field(default="ring", description="The architecture")
    units: Count = Field(
        default=DERIVED,
        ge=2,
        le=16,
        description="Functional units; by default 4 up to 1,024 bits, 8 to 2,048, then 16",
    )

    @classmethod
    def derive(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"units": 4 if options["bits"] <= 1024 else 8 if options["bits"] <= 2048 else 16}

    @model_validator(mode="after")
    def _has_bases(self) -> Self:
        if self.bases.cox is None and 2 << self.bits > self._assembler.from_b.exact_limit:
            raise InputError(f"base B is too small for an exact extension at --bits {self.bits}; add a bit")
        return self

    @property
    def bases(self) -> BasePair:
        return select_bases(self.bits, self.extension, self.moduli)

    @cached_property
    def _assembler(self) -> Assembler:
        return Assembler(self.bases, self.units, self.moduli == "pseudo-mersenne")

    @cached_property
    def program(self) -> Program:
        """What the code unit runs."""
        words = ceil_div(self.bits, _EXPONENT_WORD) if self.op == "exp" else 0
        return self._assembler.program(send_both_bases=self.op == "montmul", exponent_words=words)

    # ---- The hardware ----

    def design(self) -> Design:
        program, cox = self.program, self.bases.cox
        roms = {"program": program.rom()}
        for unit in range(self.units):
            roms |= self._assembler.unit_roms(program, unit)
        length, constants = len(roms["program"].words), len(roms["constants00"].words)
        parameters: dict[str, int | Bits] = {
            "BITS": self.bits,
            "CHANNELS": self.bases.channels,
            "UNITS": self.units,
            "OP": _OPS.index(self.op),
            "CONSTANT_TIME": Bits(1, int(self.constant_time)),
            "PSEUDO_MERSENNE": Bits(1, int(self.moduli == "pseudo-mersenne")),
            "COX_BITS": cox.kept_bits if cox else 0,
            "INPUT_BEATS": self.input_layout.beats,
            "PROGRAM_LENGTH": length,
            "STEP_BITS": program.step_bits,
            "CONSTANTS": constants,
            "ENTRIES": Bits.packed((length - 1).bit_length(), program.entries()),
            "FIRST_CONSTANTS": Bits.packed((constants - 1).bit_length(), program.first_constants()),
        }
        return Design("cp_rns_ring_core", parameters, roms)

    def datasheet(self) -> Datasheet:
        return ring_datasheet.describe(self, self.units, self.program, self._assembler.key_weights)

    def derived_values(self) -> Mapping[str, Any]:
        return {**super().derived_values(), "key_weights": self._assembler.key_weights}

    @cached_property
    def input_layout(self) -> Layout:
        lists = {"key_a": "-w_i / n mod a_i", "key_b": "n mod b_i"}
        values = {"a": "a", "b": "b"} if self.op != "exp" else {"x": "x"}
        if self.op != "montmul":
            values = {"square": "(A^2 mod n)", **values}
        for name, value in values.items():
            lists |= {f"{name}_{base}": f"{value} mod {base}_i" for base in "ab"}
        slots = self._residue_slots(lists)
        if self.op == "exp":
            words = ceil_div(self.bits, _EXPONENT_WORD)
            slots.append(
                Slot("e", len(slots) * self.bases.channels, _EXPONENT_WORD, words, meaning="the exponent")
            )
        return Layout(_DATA_BITS, tuple(slots))

    @cached_property
    def output_layout(self) -> Layout:
        bases = "ab" if self.op == "montmul" else "a"
        lists = {f"z_{base}": f"z mod {base}_i, where z is r or r + n" for base in bases}
        return Layout(_DATA_BITS, tuple(self._residue_slots(lists)))

    def _residue_slots(self, meanings: Mapping[str, str]) -> list[Slot]:
        k = self.bases.channels
        return [
            Slot(name, index * k, WIDTH, k, "list", meaning=meaning)
            for index, (name, meaning) in enumerate(meanings.items())
        ]

    @property
    def last_operand_beat(self) -> int:
        return self.input_layout.slots[-1 if self.op == "exp" else -2].first_beat

    @property
    def cycle_limit(self) -> int:
        multiplications = 2 * self.bits + 2 if self.op == "exp" else 2
        others = sum(self.program.cycles(routine) for routine in Routine if routine != Routine.MULTIPLY)
        return multiplications * self.program.cycles(Routine.MULTIPLY) + 4 * others

    # ---- The host's part ----

    def key_constants(self, n: int) -> dict[str, list[int]]:
        """The slots of an input frame that depend on n alone."""
        self.validate_operands({"n": n})
        pairs = zip(self._assembler.key_weights, self.bases.a.moduli, strict=True)
        constants = {
            "key_a": [-w * pow(n, -1, m) % m for w, m in pairs],
            "key_b": to_residues(n, self.bases.b),
        }
        if self.op != "montmul":
            constants |= self._in_both_bases("square", pow(self.bases.a.product, 2, n))
        return constants

    def encode(self, operands: Operands) -> Sequence[int]:
        values: dict[str, Any] = {**operands, **self.key_constants(operands["n"])}
        for name in ("x",) if self.op == "exp" else ("a", "b"):
            values |= self._in_both_bases(name, operands[name])
        return self.input_layout.pack(values)

    def decode(self, operands: Operands, beats: Sequence[int]) -> Operands:
        z = from_residues(self.output_layout.unpack(beats)["z_a"], self.bases.a)
        if z >= 2 * operands["n"] or self.output_layout.pack(self._in_both_bases("z", z)) != list(beats):
            raise CheckError("the result's residues are not those of one number below 2n")
        return {"r": z % operands["n"]}

    def _in_both_bases(self, name: str, value: int) -> dict[str, list[int]]:
        return {f"{name}_a": to_residues(value, self.bases.a), f"{name}_b": to_residues(value, self.bases.b)}

    # ---- Checks ----

    def predict(self, operands: Operands) -> Frame:
        return Frame(Status.OK, self.output_layout.pack(self._in_both_bases("z", self._model(operands))))

    def _model(self, operands: Operands) -> int:
        """z, by the multiplications that `cp_rns_ring_script.sv` calls for."""
        times = Multiplier(operands["n"], self.bases)
        if self.op == "montmul":
            return times(operands["a"], operands["b"])
        square = pow(self.bases.a.product, 2, operands["n"])
        if self.op == "mul":
            return times(times(operands["a"], square), operands["b"])
        x, e = times(operands["x"], square), operands["e"]
        if self.constant_time:
            one = times(1, square)
            z = times(one, x if e >> (self.bits - 1) else one)
            for place in reversed(range(self.bits - 1)):
                z = times(times(z, z), x if e >> place & 1 else one)
            return times(z, 1)
        z = x
        for place in reversed(range(e.bit_length() - 1)):
            z = times(z, z)
            z = times(z, x) if e >> place & 1 else z
        return times(z, 1) if e else 1

    def port_cases(self) -> Iterator[PortCase]:
        n = self.bases.usable_modulus((1 << self.bits) - 1)
        operands = self._named(n, 0, 0) if self.op == "exp" else self._named(n, 0, n - 1)
        # A zero residue may come as the modulus itself.
        values = self.input_layout.unpack(self.encode(operands))
        name = self.operands[1].name
        values |= {f"{name}_a": self.bases.a.moduli, f"{name}_b": self.bases.b.moduli}
        yield PortCase(self.input_layout.pack(values), operands)
        # Every bit outside the slots is ignored, and so is the exponent above `bits`.
        operands = self._named(n, n - 2, 5)
        ones = {slot.name: [(1 << WIDTH) - 1] * slot.count for slot in self.input_layout.slots}
        used = self.input_layout.pack({**ones, "e": (1 << self.bits) - 1})
        beats = zip(self.encode(operands), used, strict=True)
        yield PortCase([beat | ~mask & (1 << _DATA_BITS) - 1 for beat, mask in beats], operands)
