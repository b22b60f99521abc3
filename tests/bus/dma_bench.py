# SPDX-License-Identifier: Apache-2.0
"""A cocotb test that sends the packets of `cases.json` with cocotbext-axi."""

import json
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

from tests.trust.axi_bench import pauses


@cocotb.test(timeout_time=200_000)
async def packets_come_back_right(dut):
    cases = json.loads(Path("cases.json").read_text())
    assert not hasattr(dut, "m_axis_tuser")
    dut.rst.value = 1
    Clock(dut.clk, 2).start()
    dut.s_axis_tvalid.value = 0
    await ClockCycles(dut.clk, 3)
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.clk)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.clk)
    dut.rst.value = 0
    await ClockCycles(dut.clk, 2)

    for _ in ("back to back", "with pauses"):
        for case in cases:
            await source.send(AxiStreamFrame(bytes.fromhex(case["in"]), tkeep=case.get("keep")))
        for case in cases:
            packet = await sink.recv(compact=False)
            expected = bytes.fromhex(case["out"])
            assert bytes(packet.tdata[: len(expected)]) == expected
            assert list(packet.tkeep) == [1] * len(expected) + [0] * (len(dut.m_axis_tkeep) - 4)
        source.set_pause_generator(pauses(1))
        sink.set_pause_generator(pauses(2))
