# SPDX-License-Identifier: Apache-2.0
"""A cocotb test that knows a core only from its datasheet, and drives it with cocotbext-axi.

It imports nothing from coprime. `cases.json` gives each frame's fields by name.
"""

import json
import random
import re
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, with_timeout
from cocotbext.axi import AxiStreamBus, AxiStreamSink, AxiStreamSource


class Table:
    """One of the datasheet's frame tables."""

    def __init__(self, datasheet, heading):
        text = datasheet.split(f"### {heading}\n")[1].split("\n#")[0]
        self.beats, self.bits = map(int, re.search(r"(\d+) beats? of (\d+) bits", text).groups())
        self.rows = re.findall(
            r"^\| `(\w+)(?:\[(\d+)\.\.\d+\])?` \| (\w+) \| ((?:\w+ \| ){6})(\w+) first", text, re.M
        )

    def fields(self):
        """Each row's name, kind, first index and element width, and its elements' bits in the frame."""
        for name, start, kind, numbers, order in self.rows:
            numbers = numbers.replace("any", "0")
            first_beat, count, width, per_beat, lowest, stride = map(int, re.findall(r"\d+", numbers))
            bits = [
                (first_beat + k // per_beat) * self.bits + lowest + k % per_beat * stride
                for k in range(count)
            ]
            yield name, kind, int(start or 0), width, bits if order == "low" else bits[::-1]

    def frame(self, values):
        whole, size, stream = 0, self.bits // 8, None
        for name, kind, start, width, bits in self.fields():
            stream = bytes(values[name]) if kind == "stream" else None
            for i, bit in enumerate(bits):
                is_list = kind in ("list", "bytes")
                element = values[name][start + i] if is_list else values[name] >> (i * width)
                whole |= element % 2**width << bit
        frame = whole.to_bytes(self.beats * size, "little")
        if stream is None:
            return frame
        left = len(stream) % size
        return frame[:-size] + stream + bytes(size - 1 - left) + bytes([left])

    def misfit(self, values):
        """A frame of the wrong length. One with a stream cannot be too long, so it ends before that."""
        frame, size = self.frame(values), self.bits // 8
        return frame[: (self.beats - 1) * size] if self.rows[-1][2] == "stream" else frame * 2


def pauses(seed):
    rng = random.Random(seed)
    while True:
        yield from [rng.random() < 0.4] * rng.choice([1, 1, 1, 7])


@cocotb.test()
async def frames_come_back_right(dut):
    datasheet = Path("datasheet.md").read_text()
    statuses = {
        name: int(code)
        for code, name in re.findall(r"(\d) ([a-z-]+)", datasheet.split("The status")[1][:120])
    }
    cases = json.loads(Path("cases.json").read_text())

    dut.rst.value = 1
    Clock(dut.clk, 2).start()
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.clk, dut.rst)
    await ClockCycles(dut.clk, 2)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.clk, dut.rst)
    source.set_pause_generator(pauses(1))
    if "cannot be stalled" not in datasheet:
        sink.set_pause_generator(pauses(2))
    await ClockCycles(dut.clk, 2)
    dut.rst.value = 0
    await ClockCycles(dut.clk, 2)

    await source.send(Table(datasheet, "Input" + cases[0]["of"]).misfit(cases[0]["in"]))
    for case in cases:
        await source.send(Table(datasheet, "Input" + case["of"]).frame(case["in"]))
    for case in [{**cases[0], "status": "bad-frame"}, *cases]:
        outputs = Table(datasheet, "Output" + case["of"])
        frame = await with_timeout(sink.recv(), 2_000_000)
        assert frame.tuser == statuses[case["status"]]
        blank = bytes(outputs.beats * outputs.bits // 8)
        assert bytes(frame.tdata) == (outputs.frame(case["out"]) if case["status"] == "ok" else blank)
