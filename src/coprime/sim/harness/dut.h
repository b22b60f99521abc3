// SPDX-License-Identifier: Apache-2.0
//
// The ports of a core, as the harness sees them under any simulator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

using Beat = std::vector<uint32_t>;  // tdata, least significant word first

struct Inputs {
  bool rst = false, s_valid = false, s_last = false, m_ready = false;
  Beat s_data;
};

struct Outputs {
  bool s_ready = false, m_valid = false, m_last = false;
  unsigned m_user = 0;
  Beat m_data;
};

struct BrokenRule {
  const char* text;
};

// A register, a memory or a net, as the simulator stores it.
struct Variable {
  const char* name;
  const void* data;
  std::size_t bytes;
};

class Dut {
 public:
  virtual ~Dut() = default;
  // Applies the inputs while the clock is low, samples the settled outputs, then raises the clock.
  virtual void cycle(const Inputs& in, Outputs& out) = 0;
  // All that the model remembers. The build lists it in state.inc, as VARIABLE(name, member) lines.
  virtual std::vector<Variable> state() const = 0;
};

// Defined by each simulator's adapter. `waves` is the VCD file to write, or null.
std::unique_ptr<Dut> make_dut(unsigned seed, const char* waves);
