// SPDX-License-Identifier: Apache-2.0
//
// A pipelined sum of wide terms, modulo 2^WIDTH, whose carry chains are at most 72 bits long.
//
// One term joins in each cycle: terms 0 and 1 are taken together, term 2 a cycle later, and so on.
// Each step hands the carries between its slices to the next step, and they are resolved only once.
//
// Latency: cp_sliced_pkg::sum_cycles(WIDTH, TERMS), from the first term. One sum a cycle.
module cp_sliced_sum #(
    parameter int WIDTH = 256,
    parameter int TERMS = 2,
    parameter logic [TERMS-1:0] SUBTRACT = '0  // bit t: term t is subtracted
) (
    input  logic             clk,
    input  logic [WIDTH-1:0] terms[TERMS],
    output logic [WIDTH-1:0] sum
);

  localparam int SLICES = cp_sliced_pkg::slice_count(WIDTH);

  if (TERMS < 2 || SUBTRACT[0]) begin : g_check
    $error("cp_sliced_sum needs two terms or more, and cannot subtract the first");
  end

  for (genvar t = 0; t < TERMS; t++) begin : g_term
    logic [ WIDTH-1:0] total;
    logic [SLICES-1:0] carries;
    if (t == 0) begin : g_first
      assign total   = terms[0];
      assign carries = '0;
    end else begin : g_next
      cp_sliced_add #(.WIDTH(WIDTH), .SUBTRACT(SUBTRACT[t])) u_add (
          .clk,
          .a(g_term[t-1].total),
          .a_carries(g_term[t-1].carries),
          .b(terms[t]),
          .sum(total),
          .sum_carries(carries)
      );
    end
  end

  if (SLICES == 1) begin : g_whole
    logic unused_carry;
    assign unused_carry = g_term[TERMS-1].carries;
    assign sum = g_term[TERMS-1].total;
  end else begin : g_sliced
    cp_sliced_resolve #(.WIDTH(WIDTH)) u_resolve (
        .clk,
        .in(g_term[TERMS-1].total),
        .in_carries(g_term[TERMS-1].carries),
        .out(sum)
    );
  end

endmodule
