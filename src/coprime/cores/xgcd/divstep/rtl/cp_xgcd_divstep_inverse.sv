// SPDX-License-Identifier: Apache-2.0
//
// Turns the settled ring into 1/a mod b, given f = u*a (mod b) with -b < u < 2b.
//
// The inverse exists if f is 1 or -1, and is then the first of three trials that is not negative:
//
//     trial      0         1        2
//     f =  1     u - b     u        u + b
//     f = -1    -u        -u + b   -u + 2b        as ~(u + ~(trial*b)), which needs no second adder
//
// Each pass makes one trial, so the third pass of a search gives the answer.
//
// Latency: 1 cycle. The sign of f is that of the pass before.
module cp_xgcd_divstep_inverse #(
    parameter int WORD = 32
) (
    input  logic            clk,
    input  logic            tail,    // the last word is on the inputs
    input  logic            head,    // word 0 is
    input  logic            search,  // with `tail`: the pass that ends was a trial
    input  logic [WORD-1:0] f,       // odd
    input  logic [WORD-1:0] u,
    input  logic [WORD-1:0] b,       // its top bit is 0
    output logic [WORD-1:0] result,
    output logic            exists   // f was 1 or -1 in the last whole pass
);

  logic [WORD-1:0] multiple, addend, sum, sum_q;
  logic [1:0] trial_q, trial_d;
  logic negative_q, b_top_q, other_q;

  assign trial_d = search ? trial_q + {1'b0, sum[WORD-1] ^ negative_q} : 2'd0;

  assign multiple = trial_q[1] ? (negative_q ? {b[WORD-2:0], b_top_q} : b)
                  : trial_q[0] ? (negative_q ? b : '0)
                  :              (negative_q ? '0 : ~b);
  assign addend   = negative_q ? ~multiple : multiple;

  cp_xgcd_divstep_adder #(.WORD(WORD)) u_add (
      .clk, .restart(tail), .carry_in(!f[WORD-1] && trial_d == 2'd0), .x(u), .y(addend), .sum
  );

  always_ff @(posedge clk) begin
    if (tail) begin
      negative_q <= f[WORD-1];
      trial_q    <= trial_d;
    end
    b_top_q <= b[WORD-1];
    sum_q   <= sum;

    // In 1 and -1, every bit but the lowest equals the sign.
    other_q <= f[WORD-1:1] != {(WORD - 1) {negative_q}} || (!head && (other_q || f[0] != negative_q));
    if (head) exists <= !other_q;
  end

  assign result = negative_q ? ~sum_q : sum_q;

endmodule
