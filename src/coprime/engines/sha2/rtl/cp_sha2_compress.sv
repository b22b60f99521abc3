// SPDX-License-Identifier: Apache-2.0
//
// SHA-2's compression of one block after another. It knows nothing of padding.
//
// After `rst` it wipes H and waits. When a word is first offered, or the input has `ended`, it sets H to
// the initial value, or with `resume` to the first eight words. Each 16 further words are a block.
// Once the input has ended and the last block is folded in, it gives H(0) to H(7), over and over.
//
//   WIPE x 4 --> LOAD x 8 --> FOLD x 4 --> ROUND x 64 or 80
//                                ^--------------'
//
// A step passes three stages: W(t) and K(t) are fetched, they are added to h, and cp_sha2_rounds acts. Only the
// first can wait, so a word that comes late is a gap that passes through the others.
//
// Latency: 68 cycles a block, or 84 with words of 64 bits, and 12 more before the first. H is offered 3
// cycles after the last fold. The wipe ends 6 cycles after `rst`.
// Reference: FIPS 180-4, sections 5.3, 6.2 and 6.4.
module cp_sha2_compress #(
    parameter int WORD = 32,
    parameter ROM_FILE = ""
) (
    input  logic            clk,
    input  logic            rst,
    input  logic            truncated,  // SHA-224 or SHA-384, which differ in the initial value
    input  logic            resume,
    input  logic [WORD-1:0] in_word,
    input  logic            in_valid,
    output logic            in_ready,
    input  logic            ended,      // no word is offered, and none will be; only between blocks
    output logic [WORD-1:0] out_word,   // H(out_index)
    output logic [     2:0] out_index,
    output logic            out_valid,
    input  logic            out_ready
);

  import cp_sha2_pkg::*;

  localparam int ROUNDS = WORD == 64 ? 80 : 64;

  // ---- Stage 1: the next step, if its word is there ----

  step_e step_q;
  logic [6:0] count_q;  // steps of this kind so far: below 4, 8 or ROUNDS
  logic takes_q;        // a round below 16
  logic finished_q, loads, rounds, needs_word, issue, ends_run;

  assign loads      = step_q == STEP_LOAD;
  assign rounds     = step_q == STEP_ROUND;
  assign needs_word = takes_q || (loads && resume);
  assign in_ready   = needs_word;
  assign issue      = needs_word ? in_valid : !loads || in_valid || ended;
  assign ends_run   = rounds ? count_q == 7'(ROUNDS - 1) : &count_q[1:0] && (count_q[2] || !loads);

  always_ff @(posedge clk) begin
    if (rst) begin
      step_q  <= STEP_WIPE;
      count_q <= '0;
      takes_q <= 1'b0;
    end else if (issue && ends_run) begin
      case (step_q)
        STEP_WIPE: step_q <= STEP_LOAD;
        STEP_FOLD: step_q <= STEP_ROUND;
        default:   step_q <= STEP_FOLD;
      endcase
      count_q <= '0;
      takes_q <= step_q == STEP_FOLD;
    end else if (issue) begin
      count_q <= count_q + 1'b1;
      if (&count_q[3:0]) takes_q <= 1'b0;
    end

    finished_q <= !rst && takes_q && ended;
  end

  logic [WORD-1:0] w, k;
  logic [6:0] rom_address;

  // A round's constant, a word of the initial value, or zero. While that value is loaded, `w` is still zero.
  assign rom_address = rounds ? count_q : {2'b11, resume || !loads, truncated, count_q[2:0]};

  cp_sha2_schedule #(.WORD(WORD)) u_schedule (
      .clk, .rst, .step(issue && (needs_word || rounds)), .word(in_word),
      .expands_next(rounds && !ends_run && (!takes_q || &count_q[3:0])), .w
  );

  cp_sha2_constants #(.WORD(WORD), .ROM_FILE(ROM_FILE)) u_constants (.clk, .address(rom_address), .value(k));

  // ---- Stages 2 and 3. Folds count down ----

  step_e fetched_step_q, added_step_q;
  logic [2:0] fetched_index_q, added_index_q;
  logic fetched_q, added_q;
  (* keep *) logic [WORD-1:0] kw;  // as in cp_sha2_rounds

  assign kw = k + (fetched_step_q == STEP_FOLD ? '0 : w);

  always_ff @(posedge clk) begin
    fetched_q       <= !rst && issue;
    fetched_step_q  <= step_q;
    fetched_index_q <= step_q == STEP_FOLD ? ~count_q[2:0] : count_q[2:0];
    added_q         <= !rst && fetched_q;
    added_step_q    <= fetched_step_q;
    out_valid       <= !rst && finished_q;

    if (out_valid) added_index_q <= added_index_q + 3'(out_ready);
    else added_index_q <= fetched_index_q;
  end

  assign out_index = added_index_q;

  cp_sha2_rounds #(.WORD(WORD)) u_rounds (
      .clk, .rst, .valid(added_q), .step(added_step_q), .index(added_index_q), .next_kw(kw), .chained(out_word)
  );

`ifndef SYNTHESIS
  if (WORD != 32 && WORD != 64) begin : g_check
    $error("cp_sha2_compress needs a WORD of 32 or 64 bits");
  end

  always @(posedge clk) begin
    if (!rst && ended) assert (!in_valid) else $fatal(1, "a word came after the end");
    if (!rst && ended && needs_word) assert (takes_q && count_q == '0) else $fatal(1, "the input ended within a block");
    if (!rst && out_valid) assert (!added_q) else $fatal(1, "H is offered before its last step");
  end
`endif

endmodule
