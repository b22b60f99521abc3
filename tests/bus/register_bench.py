# SPDX-License-Identifier: Apache-2.0
"""cocotb tests that know the registers only from the `.rdl` file, and drive them with other people's models.

It imports nothing from coprime. `cases.json` has frames as words, for a core whose beats are two words each.
"""

import json
import random
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.handle import Force, Release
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
    return MAP.get_child_by_name(register).raw_address_offset if isinstance(register, str) else register


def mask(path):
    field = MAP.find_by_path(path)
    return (1 << field.width) - 1 << field.lsb


def value_of(status, name):
    return (status & mask(f"STATUS.{name}")) >> MAP.find_by_path(f"STATUS.{name}").lsb


IDLE = mask("STATUS.IN_READY") | 32 << MAP.find_by_path("STATUS.IN_FREE").lsb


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

    async def read(self, address, size):
        answer = await self.master.read(address, size)
        return int.from_bytes(answer.data, "little"), answer.resp != 0

    async def write(self, address, value, size):
        return (await self.master.write(address, value.to_bytes(size, "little"))).resp != 0


class Wishbone:
    def __init__(self, dut):
        names = {name: f"{name}_i" for name in ("cyc", "stb", "we", "adr", "sel")}
        names |= {"datwr": "dat_i", "datrd": "dat_o", "ack": "ack_o", "err": "err_o"}
        self.master, self.rng = WishboneMaster(dut, "wb", dut.clk, signals_dict=names), random.Random(0)

    async def read(self, address, size):
        operation = WBOp(address // 4, idle=self.rng.randrange(3), sel=(1 << size) - 1 << address % 4)
        [answer] = await self.master.send_cycle([operation])
        return int(answer.datrd) >> address % 4 * 8 & (1 << 8 * size) - 1, answer.ack != 1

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

    async def read(self, register, size=4):
        value, failed = await self.bus.read(offset(register), size)
        assert not failed
        return value

    async def write(self, register, value, rejected=False, size=4):
        assert await self.bus.write(offset(register), value, size) == rejected

    async def wait_for(self, field):
        while not (status := await self.read("STATUS")) & mask(f"STATUS.{field}"):
            pass
        return status

    async def send(self, words, end="DATA_LAST"):
        free = 0
        for i, word in enumerate(words, 1):
            free = (free or value_of(await self.wait_for("IN_READY"), "IN_FREE")) - 1
            await self.write(end if i == len(words) else "DATA_IN", word)

    async def expect(self, case):
        status = await self.wait_for("OUT_VALID")
        assert [value_of(status, name) for name in ("RESULT", "OUT_LAST", "BUSY")] == [case["status"], 1, 1]
        page = [await self.read(offset("DATA_OUT") + 4 * i) for i in range(value_of(status, "OUT_WORDS"))]
        assert page == case["out"]
        assert value_of(status, "PARITY") == sum(word.bit_count() for word in (*page, case["status"])) % 2
        await self.write("CONTROL", mask("CONTROL.NEXT"))

    async def dump(self):
        """Every word of the block's start and end, as a debugger would read them."""
        return [await self.read(address) for address in (*range(0, 0x108, 4), 0x880, 0xFFC)]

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
    assert await host.wait_for("IN_READY") == IDLE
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
async def a_refused_write_is_reported_and_changes_nothing(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    await host.write("CONTROL", mask("CONTROL.NEXT"))
    await host.expect_error("UNDERFLOW")

    await host.wait_for("IN_READY")
    await host.write("DATA_LAST", 0x55)
    await host.expect_error("SHORT_BEAT")
    await host.send(case["in"][:1], "DATA_IN")
    for register in MAP.registers():
        if register.has_sw_writable:
            await host.write(register.inst_name, 0xFFFF, rejected=True, size=2)
            await host.expect_error("PARTIAL_WRITE")
        else:
            await host.write(register.inst_name, 1, rejected=True)
            await host.expect_error("BAD_ADDRESS")
    for address in (0x18, 0xFFC, *(offset("DATA_IN") | 1 << bit for bit in range(5, 12))):
        await host.write(address, 1, rejected=True)
        await host.expect_error("BAD_ADDRESS")
    if isinstance(host.bus, Wishbone):  # The other models cannot write with no strobes.
        for register in ("CONTROL", "DATA_LAST", "STATUS"):
            await host.write(register, 1, size=0)
    assert await host.read("IRQ_ENABLE") == await host.read("EVENTS") == 0
    await host.send(case["in"][1:])
    await host.write("DATA_IN", 1)  # The registers take one frame at a time.
    await host.expect_error("OVERFLOW")
    await host.expect(case)


@test
async def sequence_counts_all_that_touches_an_operation_and_outlasts_a_reset(dut):
    host, case = await Host.after_reset(dut), CASES[0]

    async def growth(action):
        before = await host.read("SEQUENCE")
        await action
        return await host.read("SEQUENCE") - before

    async def reset():
        await ClockCycles(dut.clk, 2)
        dut.rst.value = 1
        await ClockCycles(dut.clk, 1)
        dut.rst.value = 0

    assert await growth(host.send(case["in"])) == len(case["in"])
    assert await growth(host.write("IRQ_ENABLE", 1)) == await growth(host.write("EVENTS", 1)) == 0
    assert await growth(host.expect(case)) == 1
    assert await growth(host.write("CONTROL", mask("CONTROL.NEXT"))) == 2
    assert await growth(host.write("STATUS", 0, rejected=True)) == 1
    assert await growth(host.write("CONTROL", mask("CONTROL.ABORT"))) == 3
    assert await growth(reset()) == 2

    async def reset_in_a_write():
        """APB completes that write as if nothing had happened."""
        await RisingEdge(dut.s_apb_psel)
        dut.rst.value = 1
        await RisingEdge(dut.clk)
        dut.rst.value = 0

    if hasattr(dut, "s_apb_psel"):
        await host.wait_for("IN_READY")
        before = await host.read("SEQUENCE")
        await ClockCycles(dut.clk, 4)
        await gather(reset_in_a_write(), host.write("DATA_IN", 1))
        assert await host.read("SEQUENCE") == before + 2


@test
async def a_beat_that_is_not_due_is_an_error_until_abort(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    await host.wait_for("IN_READY")
    before = await host.read("SEQUENCE")
    dut.core_m_axis_tvalid.value = Force(1)
    await host.write("EVENTS", mask("EVENTS.STRAY_ANSWER"))
    assert await host.read("EVENTS") == mask("EVENTS.STRAY_ANSWER") and await host.read("SEQUENCE") > before
    assert await host.read("STATUS") == IDLE | mask("STATUS.ERROR")
    dut.core_m_axis_tvalid.value = Release()
    await host.write("CONTROL", mask("CONTROL.ABORT"))
    assert await host.wait_for("IN_READY") == IDLE
    await host.send(case["in"])
    await host.expect(case)


@test
async def no_read_changes_anything_or_gives_back_an_operand(dut):
    host, case = await Host.after_reset(dut), CASES[0]
    for i, word in enumerate(case["in"], 1):
        await host.send([word], "DATA_IN" if i < len(case["in"]) else "DATA_LAST")
        assert not set(await host.dump()) & set(case["in"])
    await host.wait_for("OUT_VALID")
    first = await host.dump()
    assert first[offset("DATA_OUT") // 4 :] == case["out"] + [0] * (36 - len(case["out"]))
    narrow = bytes([await host.read(offset("DATA_OUT") + i, size=1) for i in range(8)])
    assert narrow == b"".join(word.to_bytes(4, "little") for word in case["out"])
    assert await host.dump() == first
    await host.expect(case)
    assert not set(await host.dump()) & set(case["out"])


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
        await host.write("CONTROL", mask("CONTROL.NEXT"))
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
        await host.write("CONTROL", mask("CONTROL.ABORT"))
        await ClockCycles(dut.clk, 60)
        assert dut.core_s_axis_tdata.value == 0 and not dut.irq.value
        assert await host.read("STATUS") == IDLE
        await host.send(CASES[1]["in"])
        await host.write("CONTROL", 0)
        await host.expect(CASES[1])
    assert await host.read("IRQ_ENABLE") == mask("IRQ_ENABLE.DONE")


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
