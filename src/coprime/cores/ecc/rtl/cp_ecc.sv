// SPDX-License-Identifier: Apache-2.0
//
// ECDSA, ECDH, X25519 and Ed25519 on one curve or several, in constant time.
//
// Method: a program drives one adder and one Montgomery multiplier over a file of registers. The program
// is scheduled when the core is generated, so nothing stalls and nothing branches on data. A value is a
// signed integer of some chunks, which an instruction handles one a cycle, the lowest first.
//
//   ports <--> cp_ecc_frames <--> cp_ecc_registers --a, b--> cp_ecc_multiplier
//                  | start           ^     ^           |           | product
//            cp_ecc_sequencer -------+     +-- sum -- cp_ecc_alu <-+
//
// Flipped bits: every word of data carries its residue modulo 3 and its parity from where it is made to
// where it is used, and the residue of every sum and product is predicted and compared. Control state is
// stored twice and compared, or in cp_ecc_frames three times and outvoted. Each module's header says
// what covers its registers. Any alarm makes the next answer a fault, whatever the program is.
//
// Frames: a beat with the command, then the operands; the results. JOB_TABLE gives their lengths.
// Latency: fixed for each job by its program. After each frame, and after a reset, job 0 overwrites all
// state with zeros before the next frame is accepted.
module cp_ecc #(
    parameter int JOBS = 2,
    parameter logic [JOBS*cp_ecc_pkg::JOB_BITS-1:0] JOB_TABLE = '0,
    parameter int RINGS = 1,
    parameter logic [RINGS*cp_ecc_pkg::RING_BITS-1:0] RING_TABLE = '0,
    parameter int CHUNK_BITS = 32,  // width of the adder and the memories: 32 or 64
    parameter int CHUNKS = 4,  // of a value of the longest curve
    parameter int FEWEST_CHUNKS = 4,  // and of the shortest
    parameter int PROGRAM_WORDS = 1024,
    parameter int WAIT_BITS = 5,  // of the longest pause in the program
    // cp_ecc_registers explains these,
    parameter int REGISTERS = 64,
    parameter int CONSTANT_WORDS = 512,
    parameter logic [RINGS*CHUNKS*16-1:0] CONSTANT_ROWS = '0,
    // cp_ecc_multiplier these,
    parameter int DIGIT_BITS = 4,
    parameter int MOST_DIGITS = 6,
    parameter int LIMB_BITS = 19,
    parameter int CELLS = 1,
    parameter int PASSES = 1,
    parameter logic [RINGS*MOST_DIGITS*DIGIT_BITS-1:0] LIFTS = '0,
    parameter logic [RINGS*PASSES*CELLS*LIMB_BITS-1:0] FOLDS = '0,
    // and cp_ecc_folds these.
    parameter logic [CELLS*8-1:0] FOLD_SOURCES = '0,
    parameter logic [CELLS-1:0] FOLD_APART = '0,
    parameter ROM_PREFIX = ""
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [31:0] s_axis_tdata,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic        s_axis_tlast,
    output logic [31:0] m_axis_tdata,
    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic        m_axis_tlast,
    output logic [ 2:0] m_axis_tuser
);

  localparam int CHUNK_INDEX_BITS = $clog2(CHUNKS);
  localparam int WORD_INDEX_BITS = CHUNK_INDEX_BITS + CHUNK_BITS / 64;
  localparam int PC_BITS = $clog2(PROGRAM_WORDS);

  if (CHUNK_BITS != 32 && CHUNK_BITS != 64) begin : g_check_width
    $error("cp_ecc needs CHUNK_BITS of 32 or 64");
  end
  // With four chunks, the first is written just before the next instruction reads it.
  if (FEWEST_CHUNKS < 4 || FEWEST_CHUNKS > CHUNKS) begin : g_check_chunks
    $error("cp_ecc needs FEWEST_CHUNKS from 4 to CHUNKS");
  end

  logic clear, start, running, storing, sealed, issuing, last, write, gathering, last1, b_parity, doubt_q;
  logic sequencer_alarm, registers_alarm, alu_alarm, multiplier_alarm;
  logic [1:0] a_residue, b_residue, sum_residue, product_residue;
  logic [2:0] status, port_register;
  logic [4:0] op;
  logic [31:0] port_data;
  logic [RINGS-1:0] ring;
  logic [PC_BITS-1:0] entry;
  logic [cp_ecc_pkg::REGISTER_BITS-1:0] dst, a_number, write_number;
  logic [cp_ecc_pkg::CONSTANT_BITS:0] b_number;
  logic [cp_ecc_pkg::INDEX_BITS-1:0] digit;
  logic [WORD_INDEX_BITS-1:0] port_word;
  logic [CHUNK_INDEX_BITS-1:0] chunk, chunk1, write_chunk;
  logic [CHUNK_BITS-1:0] a, b, sum;
  logic [CHUNKS*CHUNK_BITS-1:0] product_low, product_high;
  cp_ecc_pkg::ring_t facts;

  cp_ecc_frames #(
      .JOBS(JOBS), .JOB_TABLE(JOB_TABLE), .WORD_INDEX_BITS(WORD_INDEX_BITS), .PC_BITS(PC_BITS)
  ) u_frames (
      .clk, .rst, .header(s_axis_tdata[15:0]), .s_axis_tvalid, .s_axis_tready, .s_axis_tlast,
      .m_axis_tdata, .m_axis_tvalid, .m_axis_tready, .m_axis_tlast, .m_axis_tuser,
      .storing, .sealed, .port_register, .port_word, .port_data,
      .clear, .start, .entry, .running, .status, .doubt(doubt_q)
  );

  cp_ecc_sequencer #(
      .CHUNKS(CHUNKS), .RINGS(RINGS), .PROGRAM_WORDS(PROGRAM_WORDS), .WAIT_BITS(WAIT_BITS),
      .FILE({ROM_PREFIX, "program.mem"})
  ) u_sequencer (
      .clk, .clear, .start, .entry, .running, .last_chunk(CHUNK_INDEX_BITS'(facts.last_chunk)),
      .issuing, .chunk, .last, .op, .dst, .a_number, .b_number, .ring, .alarm(sequencer_alarm)
  );

  cp_ecc_pick #(.WIDTH(cp_ecc_pkg::RING_BITS), .RINGS(RINGS), .TABLE(RING_TABLE)) u_facts (.ring, .entry(facts));

  cp_ecc_registers #(
      .CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .REGISTERS(REGISTERS), .RINGS(RINGS),
      .CONSTANT_WORDS(CONSTANT_WORDS), .CONSTANT_ROWS(CONSTANT_ROWS), .FILE({ROM_PREFIX, "constants.mem"})
  ) u_registers (
      .clk, .clear, .ring, .issuing, .chunk, .op, .a_number, .b_number, .digit,
      .a, .b, .a_residue, .b_residue, .b_parity, .write, .write_number, .write_chunk, .sum, .sum_residue,
      .receiving(s_axis_tready), .storing, .sealed, .port_register, .port_word, .beat(s_axis_tdata), .port_data,
      .alarm(registers_alarm)
  );

  cp_ecc_alu #(.CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS)) u_alu (
      .clk, .clear, .issuing, .chunk, .last, .op, .dst, .a, .b, .a_residue, .b_residue,
      .gathering, .chunk1, .last1, .product_low, .product_high, .product_residue,
      .write, .write_number, .write_chunk, .sum, .sum_residue, .digit, .status, .alarm(alu_alarm)
  );

  cp_ecc_multiplier #(
      .CHUNK_BITS(CHUNK_BITS), .CHUNKS(CHUNKS), .FEWEST_CHUNKS(FEWEST_CHUNKS), .RINGS(RINGS),
      .DIGIT_BITS(DIGIT_BITS), .MOST_DIGITS(MOST_DIGITS), .LIMB_BITS(LIMB_BITS), .CELLS(CELLS),
      .PASSES(PASSES), .LIFTS(LIFTS), .FOLDS(FOLDS), .FOLD_SOURCES(FOLD_SOURCES), .FOLD_APART(FOLD_APART)
  ) u_multiplier (
      .clk, .clear, .ring, .facts, .gathering, .chunk(chunk1), .last(last1),
      .a, .b, .a_residue, .b_residue, .b_parity, .product_low, .product_high, .product_residue,
      .doubt(doubt_q), .alarm(multiplier_alarm)
  );

  // An alarm stands until the next answer has been sent. A flip in one can only raise it in vain.
  always_ff @(posedge clk) begin
    doubt_q <= !clear && (doubt_q || sequencer_alarm || registers_alarm || alu_alarm || multiplier_alarm);
  end

endmodule
