// SPDX-License-Identifier: Apache-2.0
//
// A bus master around the Verilated top module, the class Vdut. One of the CP_BUS_ macros says which bus.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

#include "Vdut.h"
#include "simulation.h"

namespace {

class Core {
 public:
  Core() : top_(prepared(context_)) {
    top_.clk = 0;
    release();
    reset();
  }

  void reset() {
    top_.rst = 1;
    tick();
    top_.rst = 0;
  }

  uint32_t access(bool is_write, uint32_t offset, uint32_t value) {
    bus_errors += request(is_write, offset, value);
    const uint32_t word = read_data();
    tick();
    release();
    return word;
  }

  bool wait(uint64_t most_cycles) {
    for (; most_cycles > 0 && !top_.irq; most_cycles--) tick();
    return top_.irq;
  }

  uint64_t cycles = 0, bus_errors = 0;

 private:
  static VerilatedContext* prepared(VerilatedContext& context) {
    context.randReset(2);
    context.randSeed(1);
    context.threads(1);
    return &context;
  }

  void tick() {
    top_.eval();
    top_.clk = 1;
    top_.eval();
    top_.clk = 0;
    cycles++;
  }

  template <class Condition>
  void tick_until(Condition holds) {
    for (int waited = 0; top_.eval(), !holds(); waited++) {
      if (waited == 8) std::fputs("the simulated bus hung\n", stderr), std::abort();
      tick();
    }
  }

  // `request` runs up to the cycle of the response, and returns whether that is an error.
#if defined(CP_BUS_AXI4_LITE)
  void release() { top_.s_axi_awvalid = top_.s_axi_wvalid = top_.s_axi_arvalid = 0; }
  uint32_t read_data() const { return top_.s_axi_rdata; }

  bool request(bool is_write, uint32_t offset, uint32_t value) {
    top_.s_axi_awaddr = top_.s_axi_araddr = offset & 0xfff;
    top_.s_axi_wdata = value;
    top_.s_axi_wstrb = 15;
    top_.s_axi_awvalid = top_.s_axi_wvalid = is_write;
    top_.s_axi_arvalid = !is_write;
    top_.s_axi_bready = top_.s_axi_rready = 1;
    tick_until([&] { return is_write ? top_.s_axi_awready && top_.s_axi_wready : top_.s_axi_arready; });
    tick();
    release();
    tick_until([&] { return is_write ? top_.s_axi_bvalid : top_.s_axi_rvalid; });
    return (is_write ? top_.s_axi_bresp : top_.s_axi_rresp) != 0;
  }
#elif defined(CP_BUS_APB)
  void release() { top_.s_apb_psel = top_.s_apb_penable = 0; }
  uint32_t read_data() const { return top_.s_apb_prdata; }

  bool request(bool is_write, uint32_t offset, uint32_t value) {
    top_.s_apb_paddr = offset & 0xfff;
    top_.s_apb_pwdata = value;
    top_.s_apb_pstrb = is_write ? 15 : 0;
    top_.s_apb_pwrite = is_write;
    top_.s_apb_psel = 1;
    tick();
    top_.s_apb_penable = 1;
    tick_until([&] { return top_.s_apb_pready; });
    return top_.s_apb_pslverr;
  }
#elif defined(CP_BUS_WISHBONE)
  void release() { top_.wb_cyc_i = top_.wb_stb_i = 0; }
  uint32_t read_data() const { return top_.wb_dat_o; }

  bool request(bool is_write, uint32_t offset, uint32_t value) {
    top_.wb_adr_i = (offset & 0xfff) / 4;
    top_.wb_dat_i = value;
    top_.wb_sel_i = 15;
    top_.wb_we_i = is_write;
    top_.wb_cyc_i = top_.wb_stb_i = 1;
    tick_until([&] { return top_.wb_ack_o || top_.wb_err_o; });
    return top_.wb_err_o;
  }
#endif

  VerilatedContext context_;
  Vdut top_;
};

Core& core_of(void* core) { return *static_cast<Core*>(core); }

}  // namespace

void* bundle_simulation_at(uintptr_t base) {
  static std::mutex lock;
  static auto* const cores = new std::map<uintptr_t, Core>;  // They last as long as the program, as hardware does.
  const std::lock_guard<std::mutex> held(lock);
  return &(*cores)[base];
}

uint32_t bundle_simulation_read(void* core, uint32_t offset) { return core_of(core).access(false, offset, 0); }

void bundle_simulation_write(void* core, uint32_t offset, uint32_t value) {
  core_of(core).access(true, offset, value);
}

int bundle_simulation_wait(void* core, uint64_t most_cycles) { return core_of(core).wait(most_cycles); }
void bundle_simulation_reset(void* core) { core_of(core).reset(); }
uint64_t bundle_simulation_cycles(void* core) { return core_of(core).cycles; }
uint64_t bundle_simulation_bus_errors(void* core) { return core_of(core).bus_errors; }
