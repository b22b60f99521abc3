// SPDX-License-Identifier: Apache-2.0
//
// The one harness for every core and simulator: an AXI4-Stream source, a sink and a rule checker.
//
// Usage: sim IN_BITS OUT_BITS MOST_BEATS PATIENCE SEED [WAVES]
//
// Commands come on standard input, one a line. The last five each end by printing `done CYCLE`, and
// the clock runs only inside the last four.
//   frame MARK MORE HEX... [+] queue a frame; the time of beat MARK is reported, and its answer may take
//                              MORE cycles beyond PATIENCE. +: it has more beats
//   traffic IDLE STALL LAZY    percent of idle and of stalled cycles; LAZY: ready waits for valid
//   state                      report every register and memory
//   send                       run until the queue is empty
//   drain                      run until every frame is answered
//   run N                      run N cycles
//   reset                      hold rst for one cycle and forget every frame
// Replies:
//   result STATUS FIRST_IN MARK FIRST_OUT LAST_OUT PATTERN HEX...
//   more                       asks for the oldest open frame's next beats, as `piece HEX... [+]`
//   tick CYCLE                 a sign of life in a long run
//   state NAME HASH            a hash of what one register or memory holds
//   error TEXT                 a broken rule or a failed assertion; the harness then exits with status 3
// PATTERN is a hash of the core's handshake outputs in each cycle since the last result or reset.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

#include "dut.h"
#include "upsets.h"

namespace {

struct Exchange {
  std::deque<Beat> unsent;
  bool open = false;  // More beats are to be asked for.
  std::vector<Beat> received;
  std::size_t mark = 0, next = 0;
  uint64_t more_patience = 0, first_in = 0, marked = 0, first_out = 0;
  unsigned status = 0;
};

bool is_zero(const Beat& beat) {
  return std::all_of(beat.begin(), beat.end(), [](uint32_t word) { return word == 0; });
}

class Harness {
 public:
  Harness(unsigned in_bits, unsigned out_bits, std::size_t most_beats, uint64_t patience, unsigned seed,
          const char* waves)
      : dut_(make_dut(seed, waves)),
        top_mask_(in_bits % 32 ? (1u << in_bits % 32) - 1 : ~0u),
        most_beats_(most_beats),
        patience_(patience),
        seed_(seed) {
    in_.s_data.resize((in_bits + 31) / 32);
    out_.m_data.resize((out_bits + 31) / 32);
  }

  void queue(std::istream& line) {
    Exchange exchange;
    line >> exchange.mark >> exchange.more_patience;
    read_piece(line, exchange);
    unsent_.push_back(std::move(exchange));
  }

  void traffic(std::istream& line) { line >> idle_ >> stall_ >> lazy_; }
  bool sending() const { return !unsent_.empty(); }
  bool busy() const { return sending() || !unanswered_.empty(); }

  void reset() {
    unsent_.clear();
    unanswered_.clear();
    reseed();
    offer_junk();
    in_.rst = true;
    dut_->cycle(in_, out_);
    in_.rst = false;
    offered_ = stalled_ = false;
    before_ = out_;
    if (cycle_ == 0) std::fill(before_.m_data.begin(), before_.m_data.end(), 0);
    waited_ = pattern_ = 0;
    cycle_++;
  }

  void step() {
    reseed();
    drive();
    dut_->cycle(in_, out_);
    check_rules();
    if (offered_ || !unanswered_.empty() || (sending() && unsent_.front().next > 0))
      pattern_ = (pattern_ ^ (1 + out_.s_ready + 2 * out_.m_valid)) * 0x100000001b3ull;
    const bool taken = offered_ && out_.s_ready, given = out_.m_valid && in_.m_ready;
    if (given) receive();
    if (taken) advance();
    // Cycles that the harness itself wastes do not count towards a hang.
    const bool our_pause = out_.m_valid || (unanswered_.empty() && !offered_);
    waited_ = given || (taken && unanswered_.size() <= 1) ? 0 : waited_ + !our_pause;
    if (waited_ > patience_ + (unanswered_.empty() ? 0 : unanswered_.front().more_patience))
      throw BrokenRule{"the core hung: it gave no result within its cycle limit"};
    stalled_ = out_.m_valid && !given;
    before_ = out_;
    if (++cycle_ % 4096 == 0) {
      std::printf("tick %" PRIu64 "\n", cycle_);
      std::fflush(stdout);
    }
  }

  uint64_t cycle() const { return cycle_; }

  void report_state() const {
    for (const Variable& variable : dut_->state()) {
      const std::string_view bytes(static_cast<const char*>(variable.data), variable.bytes);
      std::printf("state %s %zx\n", variable.name, std::hash<std::string_view>{}(bytes));
    }
  }

 private:
  // The noise of a cycle follows from the seed and the cycle's number alone, so that two simulations
  // whose frames took different times still see the same junk, and their states can be compared.
  void reseed() { noise_ = cycle_ << 32 ^ cycle_ >> 32 ^ seed_; }

  uint32_t random() {
    uint64_t mixed = noise_ += 0x9e3779b97f4a7c15ull;
    for (int round = 0; round < 2; round++) mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9ull;
    return static_cast<uint32_t>(mixed >> 32);
  }
  bool chance(unsigned percent) { return percent && random() % 100 < percent; }

  Beat parse(const std::string& hex) const {
    Beat beat(in_.s_data.size());
    for (std::size_t i = 0; i < hex.size(); i++) {
      const char digit = hex[hex.size() - 1 - i];
      beat.at(i / 8) |= static_cast<uint32_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10) << (i % 8 * 4);
    }
    return beat;
  }

  void read_piece(std::istream& line, Exchange& exchange) const {
    std::string words;
    std::getline(line, words);
    std::istringstream piece(words);
    exchange.open = false;
    for (std::string word; piece >> word;) {
      exchange.open = word == "+";
      if (!exchange.open) exchange.unsent.push_back(parse(word));
    }
  }

  // Only the next piece tells whether the last beat of this one ends the frame.
  void look_ahead(Exchange& exchange) const {
    if (!exchange.open || exchange.unsent.size() > 1) return;
    std::puts("more");
    std::fflush(stdout);
    if (std::string word; !(std::cin >> word)) std::exit(0);
    read_piece(std::cin, exchange);
  }

  void offer_junk() {
    for (uint32_t& word : in_.s_data) word = random();
    in_.s_data.back() &= top_mask_;
    in_.s_last = random() & 1;
    in_.s_valid = false;
  }

  void drive() {
    in_.m_ready = (!lazy_ || stalled_) && !chance(stall_);
    if (offered_) return;  // A beat holds until it is taken.
    offered_ = sending() && !chance(idle_);
    if (!offered_) return offer_junk();
    Exchange& exchange = unsent_.front();
    look_ahead(exchange);
    in_.s_data = exchange.unsent.front();
    in_.s_last = exchange.unsent.size() == 1;
    in_.s_valid = true;
  }

  void check_rules() const {
    const bool same_data = out_.m_data == before_.m_data;
    if (stalled_ && !(out_.m_valid && same_data && out_.m_last == before_.m_last && out_.m_user == before_.m_user))
      throw BrokenRule{"the output changed while it was stalled"};
    if (out_.m_valid && unanswered_.empty())
      throw BrokenRule{"m_axis_tvalid is high with no complete input frame to answer"};
    if (!out_.m_valid && !same_data && !is_zero(out_.m_data))
      throw BrokenRule{"m_axis_tdata shows a value that is not a result while m_axis_tvalid is low"};
  }

  void advance() {
    Exchange& exchange = unsent_.front();
    if (exchange.next == 0) exchange.first_in = cycle_;
    if (exchange.next <= exchange.mark) exchange.marked = cycle_;
    offered_ = false;
    exchange.next++;
    exchange.unsent.pop_front();
    if (!exchange.unsent.empty()) return;
    unanswered_.push_back(std::move(exchange));
    unsent_.pop_front();
  }

  void receive() {
    Exchange& exchange = unanswered_.front();
    if (exchange.received.empty()) {
      exchange.first_out = cycle_;
      exchange.status = out_.m_user;
    }
    exchange.received.push_back(out_.m_data);
    if (out_.m_user != exchange.status) throw BrokenRule{"m_axis_tuser changed within a frame"};
    if (out_.m_user > 5) throw BrokenRule{"m_axis_tuser is not a status"};
    if (out_.m_user != 0 && !is_zero(out_.m_data)) throw BrokenRule{"a frame whose status is not ok holds data"};
    if (!out_.m_last && exchange.received.size() == most_beats_)
      throw BrokenRule{"m_axis_tlast is not on the last beat of the frame"};
    if (!out_.m_last) return;
    report(exchange);
    unanswered_.pop_front();
    pattern_ = 0;
  }

  void report(const Exchange& exchange) const {
    std::printf("result %u %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, exchange.status,
                exchange.first_in, exchange.marked, exchange.first_out, cycle_, pattern_);
    for (const Beat& beat : exchange.received) {
      std::putchar(' ');
      for (auto word = beat.rbegin(); word != beat.rend(); ++word) std::printf("%08" PRIx32, *word);
    }
    std::putchar('\n');
  }

  std::unique_ptr<Dut> dut_;
  const uint32_t top_mask_;
  const std::size_t most_beats_;
  const uint64_t patience_, seed_;
  uint64_t noise_ = 0, cycle_ = 0, waited_ = 0, pattern_ = 0;
  unsigned idle_ = 0, stall_ = 0, lazy_ = 0;
  bool offered_ = false, stalled_ = false;
  Inputs in_;
  Outputs out_, before_;
  std::deque<Exchange> unsent_, unanswered_;
};

void obey(Harness& harness, const std::string& command) {
  if (command == "frame") return harness.queue(std::cin);
  if (command == "traffic") return harness.traffic(std::cin);
  uint64_t cycles = 0;
  if (command == "run") std::cin >> cycles;
  if (command == "reset") harness.reset();
  if (command == "state") harness.report_state();
  while (command == "send" ? harness.sending() : command == "drain" ? harness.busy() : cycles-- > 0) harness.step();
  std::printf("done %" PRIu64 "\n", harness.cycle());
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && std::string_view(argv[1]) == "upsets") return upsets::main(argv[2]);
  if (argc < 6) return 2;
  std::ios::sync_with_stdio(false);
  const auto number = [argv](int i) { return std::strtoull(argv[i], nullptr, 10); };
  Harness harness(number(1), number(2), number(3), number(4), number(5), argc > 6 ? argv[6] : nullptr);
  try {
    harness.reset();
    for (std::string command; std::cin >> command;) obey(harness, command);
  } catch (const BrokenRule& rule) {
    std::printf("error %s (cycle %" PRIu64 ")\n", rule.text, harness.cycle());
    return 3;
  }
  return 0;
}
