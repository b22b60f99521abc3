// SPDX-License-Identifier: Apache-2.0
//
// A CPU for test_litex_buses.py. It runs the C driver of an `ntt` core with 32-bit loads and stores, through a
// Wishbone port of 32 bits or, as Rocket and CVA6 do, through an AXI port of 64.
#include <cstdio>
#include <cstdlib>

#include "Vdut.h"
#include "../build/dut/driver/dut.c"
#include "../chosen.h"

static Vdut soc;

static void tick() {
  static unsigned cycles;
  if (++cycles > 1000000) std::exit(std::puts("the bus hangs"));
  for (const bool level : {true, false}) {
    soc.clk = level;
    soc.eval();
  }
}

#ifdef AXI
static uint32_t transfer(bool writes, uint32_t address, uint32_t value) {
  const unsigned lane = address & 4;
  soc.host_awaddr = soc.host_araddr = address;
  soc.host_awsize = soc.host_arsize = 2;
  soc.host_awburst = soc.host_arburst = soc.host_wlast = soc.host_bready = soc.host_rready = 1;
  soc.host_wdata = uint64_t{value} << 8 * lane;
  soc.host_wstrb = 15 << lane;
  soc.host_awvalid = soc.host_wvalid = writes;
  soc.host_arvalid = !writes;
  for (;;) {
    soc.eval();
    const bool aw = soc.host_awready, w = soc.host_wready, ar = soc.host_arready;
    const bool is_done = writes ? soc.host_bvalid : soc.host_rvalid;
    const uint32_t read = static_cast<uint32_t>(soc.host_rdata >> 8 * lane);
    tick();
    soc.host_awvalid &= !aw, soc.host_wvalid &= !w, soc.host_arvalid &= !ar;
    if (is_done) return read;
  }
}
#else
static uint32_t transfer(bool writes, uint32_t address, uint32_t value) {
  soc.host_cyc = soc.host_stb = 1, soc.host_we = writes, soc.host_sel = 15;
  soc.host_adr = address / 4, soc.host_dat_w = value;
  for (soc.eval(); !soc.host_ack;) tick();
  const uint32_t read = soc.host_dat_r;
  tick();
  soc.host_cyc = soc.host_stb = 0;
  tick();
  return read;
}
#endif

int main() {
  soc.eval();
  for (int i = 0; i < 20; i++) tick();
  dut_device device;
  dut_coefficient a[N], r[N];
  for (unsigned i = 0; i < N; i++) a[i] = static_cast<dut_coefficient>(i * i + 1);
  const auto load = [](void*, uint32_t offset) { return transfer(false, ORIGIN + offset, 0); };
  const auto store = [](void*, uint32_t offset, uint32_t value) { transfer(true, ORIGIN + offset, value); };
  std::printf("%d\n", dut_init_with(&device, load, store, nullptr));
  for (int turn = 0; turn < 2; turn++) {
    std::printf("%d\n", dut_forward(&device, a, N, r, N));
    for (const unsigned each : r) std::printf("%u ", each);
    std::puts("");
    for (uint32_t offset = 0; offset < 0x100; offset += 4) load(nullptr, offset);  // As a debugger would.
  }
}
