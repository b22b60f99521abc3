# SPDX-License-Identifier: Apache-2.0
"""cocotb tests that know the registers only from the `.rdl` file, and drive them with other people's models.

It imports nothing from coprime. `cases.json` has frames as words, for a core whose beats are two words each.
"""

import json
import random
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge, gather
from cocotbext.axi import ApbBus, ApbMaster, AxiLiteBus, AxiLiteMaster
from cocotbext.wishbone.driver import WBOp, WishboneMaster
from systemrdl import RDLCompiler

CASES = json.loads(Path("cases.json").read_text())
compiler = RDLCompiler()
compiler.compile_file("core.rdl")
MAP = compiler.elaborate().top
test = cocotb.test(timeout_time=200_000)


def offset(register):
    return MAP.get_child_by_name(register).address_offset if isinstance(register, str) else register


def mask(path):
    field = MAP.find_by_path(path)
    return (1 << field.width) - 1 << field.lsb


def pauses(seed):
    rng = random.Random(seed)
    while True:
        yield from [rng.random() < 0.4] * rng.choice([1, 1, 1, 7])


class Amba:
    def __init__(self, dut):
        if hasattr(dut, "s_apb_psel"):
            self.master = ApbMaster(ApbBus.from_prefix(dut, "s_apb"), dut.clk)
            self.master.set_pause_generator(pauses(0))
            return
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.clk)
        writing, reading = self.master.write_if, self.master.read_if
        channels = (
            writing.aw_channel,
            writing.w_channel,
            writing.b_channel,
            reading.ar_channel,
            reading.r_channel,
        )
        for seed, channel in enumerate(channels):
            channel.set_pause_generator(pauses(seed))

    async def read(self, address):
        answer = await self.master.read(address, 4)
        return int.from_bytes(answer.data, "little"), answer.resp != 0

    async def write(self, address, value, size):
        return (await self.master.write(address, value.to_bytes(size, "little"))).resp != 0


class Wishbone:
    def __init__(self, dut):
        names = {name: f"{name}_i" for name in ("cyc", "stb", "we", "adr", "sel")}
        names |= {"datwr": "dat_i", "datrd": "dat_o", "ack": "ack_o", "err": "err_o"}
        self.master, self.rng = WishboneMaster(dut, "wb", dut.clk, signals_dict=names), random.Random(0)

    async def read(self, address):
        [answer] = await self.master.send_cycle([WBOp(address // 4, idle=self.rng.randrange(3))])
        return int(answer.datrd), answer.ack != 1

    async def write(self, address, value, size):
        operation = WBOp(address // 4, value, idle=self.rng.randrange(3), sel=(1 << size) - 1)
        [answer] = await self.master.send_cycle([operation])
        return answer.ack != 1


class Host:
    @classmethod
    async def after_reset(cls, dut):
        host = cls()
        dut.rst.value = 1
        Clock(dut.clk, 2).start()
        await ClockCycles(dut.clk, 2)
        host.bus = Wishbone(dut) if hasattr(dut, "wb_cyc_i") else Amba(dut)
        await ClockCycles(dut.clk, 2)
        dut.rst.value = 0
        return host

    async def read(self, register, refused=False):
        value, failed = await self.bus.read(offset(register))
        assert failed == refused and not (refused and value)
        return value

    async def write(self, register, value, refused=False, size=4):
        assert await self.bus.write(offset(register), value, size) == refused

    async def wait_for(self, field):
        while not (status := await self.read("STATUS")) & mask(f"STATUS.{field}"):
            pass
        return status

    async def send(self, words, end="DATA_LAST"):
        for i, word in enumerate(words, 1):
            await self.wait_for("IN_READY")
            await self.write(end if i == len(words) else "DATA_IN", word)

    async def expect(self, case):
        for i, word in enumerate(case["out"], 1):
            status = await self.wait_for("OUT_VALID")
            assert status & mask("STATUS.RESULT") == case["status"] << MAP.find_by_path("STATUS.RESULT").lsb
            assert bool(status & mask("STATUS.OUT_LAST")) == (i == len(case["out"]))
            assert await self.read("DATA_OUT") == word

    async def expect_error(self, event):
        """That event alone is reported, until it is cleared."""
        assert await self.read("EVENTS") & ~mask("EVENTS.DONE") == mask(f"EVENTS.{event}")
        assert await self.read("STATUS") & mask("STATUS.ERROR")
        await self.write("EVENTS", mask(f"EVENTS.{event}"))
        assert not await self.read("STATUS") & mask("STATUS.ERROR")


@test
async def registers_start_as_described(dut):
    host = await Host.after_reset(dut)
    for register in ("CORE_ID", "OPTIONS_ID"):
        assert await host.read(register) == MAP.find_by_path(f"{register}.VALUE").get_property("reset")
    assert await host.read("STATUS") == mask("STATUS.IN_READY")
    assert await host.read("EVENTS") == await host.read("IRQ_ENABLE") == 0


@test
async def frames_come_back_right(dut):
    host, orders = await Host.after_reset(dut), set()

    async def note_orders():
        while hasattr(dut, "s_axi_awvalid"):
            await RisingEdge(dut.clk)
            orders.add((int(dut.s_axi_awvalid.value), int(dut.s_axi_wvalid.value)))

    cocotb.start_soon(note_orders())
    for case in CASES:
        await host.send(case["in"])
        await host.expect(case)
    assert len(orders) in (0, 4), "AXI's address and its data must each have come first"


@test
async def a_refused_access_is_reported_and_changes_nothing(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    await host.read("DATA_OUT", refused=True)
    await host.expect_error("UNDERFLOW")

    await host.write("DATA_LAST", 0x55, refused=True)
    await host.expect_error("SHORT_BEAT")
    await host.send(case["in"][:1], "DATA_IN")
    for register in MAP.registers():
        if register.has_sw_writable:
            await host.write(register.inst_name, 0xFFFF, refused=True, size=2)
            await host.expect_error("PARTIAL_WRITE")
        else:
            await host.write(register.inst_name, 1, refused=True)
            await host.expect_error("BAD_ADDRESS")
        if not register.has_sw_readable:
            await host.read(register.inst_name, refused=True)
            await host.expect_error("BAD_ADDRESS")
    for address in (0x24, 0xFFC, *(offset("DATA_IN") | 1 << bit for bit in range(5, 12))):
        await host.write(address, 1, refused=True)
        await host.expect_error("BAD_ADDRESS")
        await host.read(address ^ offset("DATA_IN") ^ offset("DATA_OUT"), refused=True)
        await host.expect_error("BAD_ADDRESS")
    assert await host.read("IRQ_ENABLE") == 0
    await host.send(case["in"][1:])
    await host.expect(case)


@test
async def a_word_written_when_full_is_refused_and_can_be_written_again(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    words = [(word, "DATA_IN") for word in case["in"][:-1]] + [(case["in"][-1], "DATA_LAST")]
    sent = 0
    while True:  # No result is read, so the core fills up.
        await ClockCycles(dut.clk, 60)
        word, register = words[sent % len(words)]
        if not await host.read("STATUS") & mask("STATUS.IN_READY"):
            break
        await host.write(register, word)
        sent += 1
    await host.write(register, word ^ 1, refused=True)
    await host.expect_error("OVERFLOW")
    await host.expect(case)
    await host.send(case["in"][sent % len(words) :])
    for _ in range(sent // len(words)):
        await host.expect(case)


@test
async def the_interrupt_follows_its_enable_and_its_clear(dut):
    host, case = await Host.after_reset(dut), CASES[0]

    async def irq_after(register, value):
        await host.write(register, value)
        await ClockCycles(dut.clk, 2)
        return dut.irq.value

    for _ in range(2):
        await host.send(case["in"])
        await host.wait_for("OUT_VALID")
        assert await host.read("EVENTS") == mask("EVENTS.DONE") and not dut.irq.value
        assert not await irq_after("IRQ_ENABLE", mask("IRQ_ENABLE.UNDERFLOW"))
        assert await irq_after("IRQ_ENABLE", mask("IRQ_ENABLE.DONE"))
        assert await irq_after("EVENTS", mask("EVENTS.OVERFLOW"))
        assert not await irq_after("EVENTS", mask("EVENTS.DONE"))
        await host.expect(case)
        await host.read("DATA_OUT", refused=True)
        assert not dut.irq.value
        assert await irq_after("IRQ_ENABLE", mask("IRQ_ENABLE.UNDERFLOW"))
        assert not await irq_after("EVENTS", mask("EVENTS.UNDERFLOW"))


@test
async def abort_resets_the_core_and_clears_the_buffers(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    await host.write("IRQ_ENABLE", mask("IRQ_ENABLE.DONE"))
    for words in range(1, len(case["in"]) + 2):
        await host.send(case["in"][:words], "DATA_IN" if words < len(case["in"]) else "DATA_LAST")
        if words > len(case["in"]):
            await host.wait_for("OUT_VALID")
            await host.read("DATA_OUT")
        await host.write("CONTROL", mask("CONTROL.ABORT"))
        await ClockCycles(dut.clk, 60)
        assert dut.core_s_axis_tdata.value == 0 and not dut.irq.value
        assert await host.read("STATUS") == mask("STATUS.IN_READY")
        await host.send(CASES[1]["in"])
        await host.write("CONTROL", 0)
        await host.expect(CASES[1])
    assert await host.read("IRQ_ENABLE") == mask("IRQ_ENABLE.DONE")


@test
async def no_register_gives_back_an_operand(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    for word in case["in"][:-1]:
        await host.send([word], "DATA_IN")
        seen = [(await host.bus.read(address))[0] for address in range(0, 0x40, 4)]
        assert not set(seen) & set(case["in"])


@test
async def reads_and_writes_do_not_wait_for_each_other(dut):
    host = await Host.after_reset(dut)
    if not hasattr(dut, "s_axi_awvalid"):
        return

    async def sending():
        for case in CASES:
            await host.send(case["in"])

    async def receiving():
        for case in CASES:
            await host.expect(case)

    await gather(sending(), receiving())
    responses = host.bus.master.write_if.b_channel
    responses.clear_pause_generator()
    responses.pause = True
    writing = cocotb.start_soon(host.write("IRQ_ENABLE", 1))
    await RisingEdge(dut.s_axi_bvalid)
    assert await host.read("IRQ_ENABLE") == 1 and not writing.done()
