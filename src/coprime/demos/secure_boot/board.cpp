// SPDX-License-Identifier: Apache-2.0
//
// The board around the simulated SoC: a clock, the flash memory, and a terminal on the UART.
//
// Usage: board FLASH_FILE CYCLES_A_BIT MOST_CYCLES
//
// It prints what the firmware sends, and ends with status 0 at an end-of-transmission character.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <vector>

#include "Vdut.h"

namespace {

constexpr int kEndOfTransmission = 4, kNothing = -1, kResetCycles = 8;

class Terminal {
 public:
  explicit Terminal(unsigned cycles_a_bit) : cycles_a_bit_(cycles_a_bit) {}

  // Takes the line's level in one cycle. Returns a character in the middle of its stop bit.
  int sample(bool line) {
    if (age_ == 0 && line) return kNothing;
    if (++age_ % cycles_a_bit_ != cycles_a_bit_ / 2) return kNothing;
    bits_ = bits_ >> 1 | unsigned{line} << 9;
    if (age_ / cycles_a_bit_ < 9) return kNothing;
    age_ = 0;
    return bits_ >> 1 & 0xff;
  }

 private:
  const unsigned cycles_a_bit_;
  unsigned age_ = 0, bits_ = 0;
};

uint32_t word_at(const std::vector<uint8_t>& flash, std::size_t index) {
  uint32_t word = 0;
  for (std::size_t i = 0; i < 4 && 4 * index + i < flash.size(); i++) word |= uint32_t{flash[4 * index + i]} << 8 * i;
  return word;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<uint8_t> flash{std::istreambuf_iterator<char>(file), {}};
  Terminal terminal(std::strtoul(argv[2], nullptr, 10));
  const uint64_t most_cycles = std::strtoull(argv[3], nullptr, 10);

  VerilatedContext context;
  context.threads(1);
  Vdut soc(&context);
  soc.serial_rx = 1;
  for (uint64_t cycle = 0; cycle < most_cycles; cycle++) {
    soc.rst = cycle < kResetCycles;
    soc.flash_data = word_at(flash, soc.flash_address);
    for (const bool level : {false, true}) {
      soc.clk = level;
      soc.eval();
    }
    const int character = terminal.sample(soc.rst || soc.serial_tx);
    if (character == kEndOfTransmission) return 0;
    if (character != kNothing) std::putchar(character);
  }
  std::puts("\nerror: the firmware did not finish");
  return 1;
}
