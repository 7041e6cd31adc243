// The `tight` coupling: a coprocessor on the CORE-V extension interface, with the state beside the CPU's registers.
//
// Its four instructions are R-type in the custom-0 opcode, told apart by funct3. Each takes one cycle, and changes the
// state only when the CPU commits it. study/firmware/tight.c is the other end.
module study_tight
  import study_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        issue_valid_i,
    input  logic [31:0] instruction_i,
    input  logic [3:0]  issue_id_i,
    input  logic [31:0] rs1_i,
    input  logic [31:0] rs2_i,
    output logic        issue_ready_o,
    output logic        accept_o,
    output logic        writeback_o,

    input logic       commit_valid_i,
    input logic [3:0] commit_id_i,
    input logic       commit_kill_i,

    output logic        result_valid_o,
    output logic [3:0]  result_id_o,
    output logic [4:0]  result_rd_o,
    output logic        result_we_o,
    output logic [31:0] result_o,
    input  logic        result_ready_i
);
  localparam logic [6:0] Custom0 = 7'b0001011;

  typedef enum logic [1:0] {
    Clear,
    Absorb,  // XORs rs1 into the word that rs2 names.
    Read,    // Gives that word.
    Round    // The one that funct7 names.
  } operation_e;

  operation_e operation, operation_q;
  logic issued_q, deciding, executing, unused_bits;
  logic [3:0] id_q;
  logic [4:0] rd_q;
  logic [31:0] data_q, word;
  index_t index_q;
  round_t number_q;

  assign operation = operation_e'(instruction_i[13:12]);
  assign accept_o = instruction_i[6:0] == Custom0 && !instruction_i[14];
  assign writeback_o = accept_o && operation == Read;
  assign deciding = issued_q && commit_valid_i && commit_id_i == id_q;
  assign executing = deciding && !commit_kill_i;
  assign issue_ready_o = !issued_q || deciding;
  assign unused_bits = ^{instruction_i[31:15], rs2_i};

  // The CPU commits an instruction one stage before it takes the result, so one of each is all there can be.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {issued_q, result_valid_o} <= '0;
    end else begin
      if (issue_ready_o) issued_q <= issue_valid_i && accept_o;
      result_valid_o <= executing || result_valid_o && !result_ready_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (issue_ready_o) begin
      {operation_q, id_q, rd_q, data_q} <= {operation, issue_id_i, instruction_i[11:7], rs1_i};
      {index_q, number_q} <= {index_t'(rs2_i), round_t'(instruction_i[31:25])};
    end
    if (executing) {result_id_o, result_rd_o, result_we_o, result_o} <= {id_q, rd_q, operation_q == Read, word};
  end

  study_state u_state (
      .clk_i,
      .clear_i (executing && operation_q == Clear),
      .absorb_i(executing && operation_q == Absorb),
      .round_i (executing && operation_q == Round),
      .index_i (index_q),
      .data_i  (data_q),
      .pad_i   (1'b0),
      .number_i(number_q),
      .word_o  (word)
  );
endmodule
