// SPDX-License-Identifier: Apache-2.0
//
// The board around the simulated SoC: a clock, the memory outside, and a terminal on the UART.
//
// Usage: board MEMORY_FILE CYCLES_A_BIT MOST_CYCLES
//
// The memory is the file itself. It prints what the firmware sends, and ends with status 0 at an
// end-of-transmission character.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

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

// One cycle of the memory, on the word at `bytes`. Returns what it held.
uint32_t exchange(uint8_t* bytes, uint32_t written, unsigned strobes) {
  uint32_t held = 0;
  for (unsigned i = 0; i < 4; i++) {
    held |= uint32_t{bytes[i]} << 8 * i;
    if (strobes >> i & 1) bytes[i] = static_cast<uint8_t>(written >> 8 * i);
  }
  return held;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int file = open(argv[1], O_RDWR);
  void* const mapped = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) {
    std::perror("error: cannot map the memory's file");
    return 2;
  }
  uint8_t* const memory = static_cast<uint8_t*>(mapped);
  Terminal terminal(std::strtoul(argv[2], nullptr, 10));
  const uint64_t most_cycles = std::strtoull(argv[3], nullptr, 10);

  VerilatedContext context;
  context.threads(1);
  Vdut soc(&context);
  soc.serial_rx = 1;
  for (uint64_t cycle = 0; cycle < most_cycles; cycle++) {
    soc.rst = cycle < kResetCycles;
    if (!soc.rst) soc.memory_read = exchange(memory + 4 * soc.memory_address, soc.memory_written, soc.memory_strobes);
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
