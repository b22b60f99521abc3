// SPDX-License-Identifier: Apache-2.0
//
// One operation, run many times with one flipped bit each. The process forks at each flip, so the cycles
// before it are simulated once for all. `sim/upsets.py` builds the model and reads the report.
//
// Usage: sim upsets JOB
//
// The model's s_axis_tdata has four more words below the core's own: a strobe, a site, a word and a bit.
// In a cycle with the strobe set, that one bit is inverted and every other bit of state holds.
//
// The file JOB holds decimal numbers: SEED STALL SETTLING PATIENCE IN_WORDS OUT_WORDS OUT_BEATS IN_BEATS, the
// words of the frame, and then CYCLE SITE WORD BIT for each flip, in order of time. A line is printed for
// the undisturbed run, and after it one for each flip:
//   timing STORED FIRST_OUT LAST_OUT    the cycles of the last input beat, and of the answer's first and last
//   answers ANSWER...                   see `Host::describe`
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <string>

#include "dut.h"

namespace upsets {

constexpr std::size_t FLIP_WORDS = 4;

struct Job {
  unsigned seed = 0, stall = 0;
  uint64_t settling = 0, patience = 0;
  std::size_t in_words = 0, out_words = 0, out_beats = 0;
  std::vector<Beat> frame;
};

// A careful host. It sends the one frame, waits for a limited time, and resets a core whose answer is
// late, early or of the wrong length.
class Host {
 public:
  explicit Host(const Job& job) : job_(job), dut_(make_dut(job.seed, nullptr)) {
    in_.s_data.resize(FLIP_WORDS + job.in_words);
    out_.m_data.resize(job.out_words);
    reset();
    settle();
    begin();
  }

  uint64_t cycle = 0, stored = 0, first_out = 0, last_out = 0;

  void begin() {
    beats_.clear();
    cycle = sent_ = 0;
    ended_ = early_ = false;
  }

  // Runs until cycle `until`, or to the end of the exchange and the rest that follows it.
  void run(uint64_t until = UINT64_MAX) {
    while (cycle < until && !ended_) exchange();
    for (; cycle < until && cycle <= last_out + job_.settling; cycle++) idle();
  }

  void flip(uint32_t site, uint32_t word, uint32_t bit) {
    Inputs in = in_;
    in.s_data[0] = 1, in.s_data[1] = site, in.s_data[2] = word, in.s_data[3] = bit;
    dut_->cycle(in, out_);
  }

  bool whole() const { return !early_ && beats_.size() == job_.out_beats && beats_.back().last; }

  void recover() {
    reset();
    settle();
  }

  // `whole` or `broken`, and then /STATUS:DATA for each beat.
  std::string describe() const {
    std::string text = whole() ? "whole" : "broken";
    char hex[12];
    for (const Received& beat : beats_) {
      text += "/" + std::to_string(beat.status) + ":";
      for (auto word = beat.data.rbegin(); word != beat.data.rend(); ++word) {
        std::snprintf(hex, sizeof hex, "%08" PRIx32, *word);
        text += hex;
      }
    }
    return text;
  }

  std::string state() const {
    std::string bytes;
    for (const Variable& each : dut_->state()) bytes.append(static_cast<const char*>(each.data), each.bytes);
    return bytes;
  }

 private:
  struct Received {
    unsigned status;
    bool last;
    Beat data;
  };

  void exchange() {
    const bool sending = sent_ < job_.frame.size();
    offer(sending);
    in_.m_ready = (cycle * 0x9e3779b97f4a7c15ull >> 40) % 100 >= job_.stall;
    dut_->cycle(in_, out_);
    if (sending && out_.s_ready) sent_++, stored = cycle;
    if (out_.m_valid && in_.m_ready) {
      if (beats_.empty()) first_out = cycle;
      beats_.push_back({out_.m_user, out_.m_last, out_.m_data});
      early_ |= sending;
      ended_ = out_.m_last || beats_.size() > job_.out_beats;
    }
    ended_ |= cycle >= job_.patience;
    last_out = cycle++;
  }

  void offer(bool valid) {
    in_.s_valid = valid;
    in_.s_last = valid && sent_ + 1 == job_.frame.size();
    for (std::size_t i = 0; i < job_.in_words; i++) in_.s_data[FLIP_WORDS + i] = valid ? job_.frame[sent_][i] : 0;
  }

  void idle() {
    offer(false);
    in_.m_ready = job_.stall == 0;
    dut_->cycle(in_, out_);
  }

  void reset() {
    in_.rst = true;
    idle();
    in_.rst = false;
  }

  void settle() {
    for (uint64_t i = 0; i < job_.settling; i++) idle();
  }

  const Job& job_;
  std::unique_ptr<Dut> dut_;
  Inputs in_;
  Outputs out_;
  std::vector<Received> beats_;
  std::size_t sent_ = 0;
  bool ended_ = false, early_ = false;
};

// Finishes an exchange after a flip. Unless the core is then just as an undisturbed one, the frame is sent
// again; if that answer is not the right one either, it is sent a third time after a reset.
inline std::string aftermath(Host& host, const std::string& right, const std::string& rested) {
  std::string report = "answers";
  for (int attempt = 0;; attempt++) {
    host.run();
    const std::string answer = host.describe();
    report += " " + answer;
    if (attempt == 2 || (attempt == 1 && answer == right)) return report;
    if (attempt == 1 || !host.whole()) host.recover();
    if (attempt == 0 && host.state() == rested) return report;
    host.begin();
  }
}

inline int main(const char* path) {
  std::ifstream file(path);
  Job job;
  std::size_t in_beats = 0;
  file >> job.seed >> job.stall >> job.settling >> job.patience;
  file >> job.in_words >> job.out_words >> job.out_beats >> in_beats;
  job.frame.assign(in_beats, Beat(job.in_words));
  for (Beat& beat : job.frame)
    for (uint32_t& word : beat) file >> word;
  struct Flip {
    uint64_t cycle;
    uint32_t site, word, bit;
  };
  std::vector<Flip> flips;
  for (Flip flip{}; file >> flip.cycle >> flip.site >> flip.word >> flip.bit;) flips.push_back(flip);

  Host host(job);
  host.run();
  const std::string right = host.describe(), rested = host.state();
  std::printf("timing %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", host.stored, host.first_out, host.last_out);
  std::printf("answers %s\n", right.c_str());

  host.begin();
  for (const Flip& flip : flips) {
    host.run(flip.cycle);
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
      host.flip(flip.site, flip.word, flip.bit);
      std::puts(aftermath(host, right, rested).c_str());
      _exit(std::fflush(stdout) != 0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) return 1;
  }
  return 0;
}

}  // namespace upsets
