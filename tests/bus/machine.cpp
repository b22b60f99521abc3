// SPDX-License-Identifier: Apache-2.0
//
// A Verilated bundle as the hardware of a C program: one bus master for each bus. See machine.h.
#include <cstdio>
#include <cstdlib>

#include "Vdut.h"
#include "chosen_bus.h"
#include "machine.h"

namespace {

VerilatedContext context;
Vdut* top;
machine_counts counts;

void tick() {
  top->eval();
  top->clk = 1;
  top->eval();
  top->clk = 0;
  counts.cycles++;
}

template <class Condition>
void wait_until(Condition holds) {
  for (int waited = 0; top->eval(), !holds(); waited++) {
    if (waited == 8) std::puts("the bus hung"), std::exit(1);
    tick();
  }
}

#if defined(BUS_AXI4_LITE)
void idle() { top->s_axi_awvalid = top->s_axi_wvalid = top->s_axi_arvalid = 0; }

uint32_t access(bool writing, uint32_t offset, uint32_t value) {
  top->s_axi_awaddr = top->s_axi_araddr = offset;
  top->s_axi_wdata = value;
  top->s_axi_wstrb = 15;
  top->s_axi_awvalid = top->s_axi_wvalid = writing;
  top->s_axi_arvalid = !writing;
  top->s_axi_bready = top->s_axi_rready = 1;
  wait_until([&] { return writing ? top->s_axi_awready && top->s_axi_wready : top->s_axi_arready; });
  tick();
  idle();
  wait_until([&] { return writing ? top->s_axi_bvalid : top->s_axi_rvalid; });
  counts.refusals += (writing ? top->s_axi_bresp : top->s_axi_rresp) != 0;
  return top->s_axi_rdata;
}
#elif defined(BUS_APB)
void idle() { top->s_apb_psel = top->s_apb_penable = 0; }

uint32_t access(bool writing, uint32_t offset, uint32_t value) {
  top->s_apb_paddr = offset;
  top->s_apb_pwdata = value;
  top->s_apb_pstrb = writing ? 15 : 0;
  top->s_apb_pwrite = writing;
  top->s_apb_psel = 1;
  tick();
  top->s_apb_penable = 1;
  wait_until([] { return top->s_apb_pready; });
  counts.refusals += top->s_apb_pslverr;
  return top->s_apb_prdata;
}
#else
void idle() { top->wb_cyc_i = top->wb_stb_i = 0; }

uint32_t access(bool writing, uint32_t offset, uint32_t value) {
  top->wb_adr_i = offset / 4;
  top->wb_dat_i = value;
  top->wb_sel_i = 15;
  top->wb_we_i = writing;
  top->wb_cyc_i = top->wb_stb_i = 1;
  wait_until([] { return top->wb_ack_o || top->wb_err_o; });
  counts.refusals += top->wb_err_o;
  return top->wb_dat_o;
}
#endif

uint32_t whole_access(bool writing, uint32_t offset, uint32_t value) {
  const uint32_t word = access(writing, offset, value);
  tick();
  idle();
  counts.writes += writing;
  return word;
}

}  // namespace

void machine_power_up(void) {
  context.randReset(2);
  context.threads(1);
  top = new Vdut(&context);
  top->clk = 0;
  top->rst = 1;
  idle();
  tick();
  top->rst = 0;
}

uint32_t machine_read(void*, uint32_t offset) { return whole_access(false, offset, 0); }
void machine_write(void*, uint32_t offset, uint32_t value) { whole_access(true, offset, value); }
machine_counts machine_so_far(void) { return counts; }

int machine_sleep(uint32_t most_cycles) {
  for (; most_cycles > 0 && !top->irq; most_cycles--) tick();
  return top->irq;
}
