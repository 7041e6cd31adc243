// Gives the lanes their jobs: chains and SHAKE's H to any lane, and the feeder's other hashes to lane 0.
//
// A job stays valid until it is taken, and takes two cycles to issue. In the first, when a lane is about to finish,
// its operand is read; in the second it starts on a free lane. The feeder goes first once the rows it needs are
// written, since everything else waits for its results; until then chains fill the gap. With nothing to fill
// it, a hash starts on its first row and waits in the lane for the others.
module gibbon_scheduler
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter int unsigned Lanes = 2
) (
    input logic clk_i,
    input logic clear_i,
    input logic sha2_i,

    input  logic  chain_valid_i,
    input  job_t  chain_i,
    input  row_t  chain_operand_i,
    input  logic  chain_on_keccak_i,  // A SHA2 set's PRF, for lane 0.
    output logic  chain_taken_o,
    output read_t chain_read_o,
    input  logic  chain_granted_i,

    input  logic  hash_valid_i,
    input  job_t  hash_i,
    input  row_t  hash_operand_i,
    input  row_t  hash_first_i,
    input  row_t  hash_last_i,
    input  logic  other_hash_i,  // Could take its place.
    output logic  hash_blocked_o,
    output logic  hash_taken_o,
    input  logic  hash_fed_i,
    output read_t hash_read_o,
    input  logic  hash_granted_i,

    // A hash may start before its later rows are written, and so may the emitter. Each asks as it reads a row.
    input  row_t late_row_i,
    output logic late_row_written_o,  // In the next cycle, with the data.

    input  logic [Lanes-1:0] hungry_i,
    input  logic [Lanes-1:0] free_i,
    input  logic [Lanes-1:0] pending_i,
    input  row_t             pending_row_i[Lanes],
    output logic [Lanes-1:0] start_o,
    output job_t             job_o
);
  localparam logic [Lanes-1:0] FedLane = Lanes'(1);
  localparam logic [Lanes-1:0] WideLanes = Lanes'(3);

  function automatic logic written(row_t row, logic [Lanes-1:0] writers);
    written = 1'b1;
    for (int unsigned i = 0; i < Lanes; i++) if (writers[i] && pending_row_i[i] == row) written = 1'b0;
  endfunction

  // The result of the hash being fed may overwrite one of its inputs, after that is read.
  logic [Lanes-1:0] feeding_q;
  always_ff @(posedge clk_i) begin
    if (clear_i || hash_fed_i) feeding_q <= '0;
    else if (hash_taken_o) feeding_q <= start_o;
    late_row_written_o <= written(late_row_i, pending_i & ~feeding_q);
  end

  // SHA-512 waits for two lanes to drain. They take chains in twos, so that they drain together.
  logic odd_q;
  logic [Lanes-1:0] open_lanes, chosen;
  assign open_lanes = (hash_valid_i && hash_i.wide && !odd_q ? ~WideLanes : '1) & (chain_on_keccak_i ? FedLane : '1);

  // The highest free lane, to leave lane 0 to the feeder.
  always_comb begin
    chosen = '0;
    for (int unsigned i = 0; i < Lanes; i++) if (free_i[i] && open_lanes[i]) chosen = Lanes'(1) << i;
  end

  // ---- The feeder's hashes ----

  logic anywhere, inputs_ready;
  assign anywhere = !sha2_i && hash_i.kind == JobPair;
  assign inputs_ready = written(hash_first_i, pending_i) &&
      (written(hash_last_i, pending_i) || !chain_valid_i && !other_hash_i);
  assign hash_blocked_o = hash_valid_i && !inputs_ready && !hash_granted_i;

  function automatic logic suffice(logic [Lanes-1:0] available);
    logic [Lanes-1:0] needed = hash_i.wide ? WideLanes : FedLane;
    return anywhere ? available != 0 : (available & needed) == needed;
  endfunction

  assign hash_taken_o = hash_granted_i && suffice(free_i);
  assign hash_read_o = '{
          valid: hash_valid_i && inputs_ready && suffice(hungry_i) && !hash_granted_i && !clear_i,
          row: hash_operand_i,
          offset: '0
      };

  // ---- Chains ----

  assign chain_taken_o = chain_granted_i && chosen != 0;
  assign chain_read_o = '{
          valid: chain_valid_i && (hungry_i & open_lanes) != 0 && !chain_granted_i && !clear_i,
          row: chain_operand_i,
          offset: '0
      };

  always_ff @(posedge clk_i) begin
    if (clear_i || hash_taken_o) odd_q <= 1'b0;
    else if (chain_taken_o && (chosen & WideLanes) != 0) odd_q <= !odd_q;
  end

  assign start_o = hash_taken_o && !anywhere ? FedLane : hash_granted_i && anywhere || chain_granted_i ? chosen : '0;
  assign job_o = chain_granted_i ? chain_i : hash_i;
endmodule
