// SPDX-License-Identifier: Apache-2.0
//
// The adapter for a model that Verilator made with --prefix Vdut. Its state starts at random.
#include <algorithm>

#include "Vdut.h"
#include "Vdut__Syms.h"
#include "dut.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

// Verilator gives a port an integer type up to 64 bits, and an array of words above that.
template <std::size_t N>
void put(VlWide<N>& port, const Beat& beat) {
  std::copy(beat.begin(), beat.end(), port.data());
}
template <class Narrow>
void put(Narrow& port, const Beat& beat) {
  port = static_cast<Narrow>(beat[0] | (beat.size() > 1 ? uint64_t{beat[1]} << 32 : 0));
}
template <std::size_t N>
void get(const VlWide<N>& port, Beat& beat) {
  std::copy_n(port.data(), N, beat.begin());
}
void get(uint64_t port, Beat& beat) {
  for (std::size_t i = 0; i < beat.size(); i++) beat[i] = static_cast<uint32_t>(port >> (32 * i));
}

struct Place {
  const char* name;
  std::size_t offset, bytes;
};

#define VARIABLE(name, member) {name, offsetof(Vdut__Syms, member), sizeof(std::declval<Vdut__Syms>().member)},
const Place PLACES[] = {
#include "state.inc"
};

class VerilatorDut : public Dut {
 public:
  VerilatorDut(unsigned seed, [[maybe_unused]] const char* waves) {
    context_.randReset(2);
    context_.randSeed(static_cast<int>(seed % 0x7ffffffe + 1));
    context_.threads(1);
    context_.fatalOnError(false);  // After a failed assertion the waveform is still closed in order.
    context_.traceEverOn(VM_TRACE);
    top_ = std::make_unique<Vdut>(&context_);
#if VM_TRACE
    if (waves) {
      top_->trace(&trace_, 99);
      trace_.open(waves);
      if (!trace_.isOpen()) std::exit(1);
    }
#endif
  }

  void cycle(const Inputs& in, Outputs& out) override {
    top_->rst = in.rst;
    top_->s_axis_tvalid = in.s_valid;
    top_->s_axis_tlast = in.s_last;
    top_->m_axis_tready = in.m_ready;
    put(top_->s_axis_tdata, in.s_data);
    settle(false);
    out.s_ready = top_->s_axis_tready;
    out.m_valid = top_->m_axis_tvalid;
    out.m_last = top_->m_axis_tlast;
    out.m_user = top_->m_axis_tuser;
    get(top_->m_axis_tdata, out.m_data);
    settle(true);
  }

  std::vector<Variable> state() const override {
    const char* model = reinterpret_cast<const char*>(top_->rootp->vlSymsp);
    std::vector<Variable> variables;
    for (const Place& place : PLACES) variables.push_back({place.name, model + place.offset, place.bytes});
    return variables;
  }

 private:
  void settle(bool clk) {
    top_->clk = clk;
    top_->eval();
#if VM_TRACE
    if (trace_.isOpen()) trace_.dump(context_.time());
    context_.timeInc(5000);
#endif
    if (context_.gotError()) throw BrokenRule{"an assertion in the RTL failed"};
  }

  VerilatedContext context_;
  std::unique_ptr<Vdut> top_;
#if VM_TRACE
  VerilatedVcdC trace_;
#endif
};

}  // namespace

std::unique_ptr<Dut> make_dut(unsigned seed, const char* waves) {
  return std::make_unique<VerilatorDut>(seed, waves);
}
