// SPDX-License-Identifier: Apache-2.0
//
// The adapter for a model that Yosys wrote with write_cxxrtl, its top module renamed to `dut`.
#include <algorithm>

#include "dut.h"
#include "model.cpp"
#if VM_TRACE
#include <cxxrtl/cxxrtl_vcd.h>

#include <fstream>
#endif

namespace {

// A port is a plain value, or a wire with a current and a next value.
template <std::size_t N>
cxxrtl::value<N>& driven(cxxrtl::value<N>& port) { return port; }
template <std::size_t N>
cxxrtl::value<N>& driven(cxxrtl::wire<N>& port) { return port.next; }
template <std::size_t N>
const cxxrtl::value<N>& seen(const cxxrtl::value<N>& port) { return port; }
template <std::size_t N>
const cxxrtl::value<N>& seen(const cxxrtl::wire<N>& port) { return port.curr; }

template <std::size_t N>
Variable contents(const char* name, const cxxrtl::wire<N>& wire) {
  return {name, wire.curr.data, sizeof wire.curr.data};
}
template <std::size_t N>
Variable contents(const char* name, const cxxrtl::memory<N>& memory) {
  return {name, memory.data.get(), memory.depth * sizeof(cxxrtl::value<N>)};
}

struct Place {
  const char* name;
  std::size_t offset;
  Variable (*read)(const char*, const char*);
};

template <class Member>
Variable read_as(const char* name, const char* member) {
  return contents(name, *reinterpret_cast<const Member*>(member));
}

using Model = cxxrtl_design::p_dut;
#define VARIABLE(name, member) {name, offsetof(Model, member), read_as<decltype(Model::member)>},
const Place PLACES[] = {
#include "state.inc"
};

class CxxrtlDut : public Dut {
 public:
  explicit CxxrtlDut([[maybe_unused]] const char* waves) {
#if VM_TRACE
    if (!waves) return;
    file_.open(waves);
    top_.debug_info(&items_, nullptr, "dut ");
    vcd_.timescale(1, "ns");
    vcd_.add_without_memories(items_);
#endif
  }

#if VM_TRACE
  ~CxxrtlDut() override {
    if (!file_.flush()) std::exit(1);  // Part of the waveform was not written.
  }
#endif

  void cycle(const Inputs& in, Outputs& out) override {
    top_.p_rst.set(in.rst);
    top_.p_s__axis__tvalid.set(in.s_valid);
    top_.p_s__axis__tlast.set(in.s_last);
    top_.p_m__axis__tready.set(in.m_ready);
    std::copy(in.s_data.begin(), in.s_data.end(), driven(top_.p_s__axis__tdata).data);
    settle(false);
    out.s_ready = top_.p_s__axis__tready.get<bool>();
    out.m_valid = top_.p_m__axis__tvalid.get<bool>();
    out.m_last = top_.p_m__axis__tlast.get<bool>();
    out.m_user = top_.p_m__axis__tuser.get<unsigned>();
    std::copy_n(seen(top_.p_m__axis__tdata).data, out.m_data.size(), out.m_data.begin());
    settle(true);
  }

  std::vector<Variable> state() const override {
    const char* model = reinterpret_cast<const char*>(&top_);
    std::vector<Variable> variables;
    for (const Place& place : PLACES) variables.push_back(place.read(place.name, model + place.offset));
    return variables;
  }

 private:
  void settle(bool clk) {
    top_.p_clk.set(clk);
    top_.step();
#if VM_TRACE
    if (!file_.is_open()) return;
    top_.step();  // Brings the logic after the registers up to date for the waveform.
    vcd_.sample(time_);
    time_ += 5;
    file_ << vcd_.buffer;
    vcd_.buffer.clear();
#endif
  }

  Model top_;
#if VM_TRACE
  cxxrtl::debug_items items_;
  cxxrtl::vcd_writer vcd_;
  std::ofstream file_;
  uint64_t time_ = 0;
#endif
};

}  // namespace

std::unique_ptr<Dut> make_dut(unsigned, const char* waves) { return std::make_unique<CxxrtlDut>(waves); }
