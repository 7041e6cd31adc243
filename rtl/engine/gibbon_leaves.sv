// The walker's first half: turns a tree's leaves into chain jobs, which any lane can run. A WOTS+ leaf is len
// chains that end in the ring. A FORS leaf is one chain: PRF, then F.
module gibbon_leaves
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input params_t  params_i,
    input derived_t derived_i,
    input walk_t    walk_i,

    input  logic        start_i,
    input  logic [24:0] first_distance_i,
    output logic        busy_o,

    input  row_t ring_row_i,     // The next chain's.
    input  logic ring_loaded_i,  // Verification: the loader has filled it.
    input  logic ring_free_i,    // Signing: it is not in use.
    input  logic leaf_room_i,    // Another leaf may wait for the other half.
    output logic chain_done_o,   // A chain is issued, or had no step left.
    output logic leaf_done_o,    // And it completes a leaf.

    output read_t digit_read_o,
    input  logic  digit_granted_i,
    input  logic  bit_i,

    output logic job_valid_o,
    output job_t job_o,
    output row_t operand_row_o,
    input  logic job_taken_i
);
  localparam index_bits_t Bits = index_bits(Config);

  logic [24:0] distance_q;
  logic [7:0] chain_q;
  logic [3:0] digit;
  logic digit_valid;

  // Only the target's chains are cut in two at the message's digits.
  logic whole, resuming, leaf_end, ready, no_steps, offered_q, skipped_q, leaf_end_q;
  assign whole = distance_q != 0 || walk_i.mode == WalkWhole;
  assign resuming = walk_i.mode == WalkResume;
  assign leaf_end = walk_i.fors || chain_q + 1 == derived_i.len;
  assign no_steps = resuming && !walk_i.fors && digit == derived_i.last_digit;

  assign ready = busy_o && (leaf_room_i || !leaf_end) && (walk_i.fors || whole || digit_valid) &&
      (walk_i.verifying ? ring_loaded_i : walk_i.fors || resuming || ring_free_i);
  assign job_valid_o = offered_q;
  assign chain_done_o = job_taken_i || skipped_q;
  assign leaf_done_o = chain_done_o && leaf_end_q && (whole || resuming);

  // A chain is offered a cycle after it is ready, which keeps these conditions off the path to the RAM.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {offered_q, skipped_q} <= '0;
    else {offered_q, skipped_q} <= ready && !chain_done_o && !clear_i ? {!no_steps, no_steps} : '0;
  end

  gibbon_digits u_digits (
      .clk_i,
      .n8_i           (params_i.n8),
      .lg_w_i         (params_i.lg_w),
      .last_digit_i   (derived_i.last_digit),
      .checksum_bits_i(derived_i.checksum_bits),
      .enable_i       (busy_o && !whole && !walk_i.fors),
      .in_checksum_i  (chain_q >= derived_i.len1),
      .read_o         (digit_read_o),
      .granted_i      (digit_granted_i),
      .bit_i,
      .valid_o        (digit_valid),
      .digit_o        (digit),
      .taken_i        (chain_done_o)
  );

  logic [30:0] leaf;
  assign leaf = leaf_at(walk_i, distance_q);

  always_comb begin
    job_o = '0;
    job_o.kind = JobChain;
    job_o.secret = !resuming;
    if (walk_i.fors) begin
      job_o.adrs.adrs_type = resuming ? ForsTree : ForsPrf;
      job_o.adrs.key_pair = walk_i.key_pair;
      job_o.adrs.hash_or_index = leaf;
      job_o.steps = 4'(whole);
      job_o.result = leaf_row(Config, distance_q[4:0]);
    end else begin
      job_o.adrs.adrs_type = resuming ? WotsHash : WotsPrf;
      job_o.adrs.key_pair = leaf[24:0];
      job_o.adrs.chain_or_height = chain_q;
      job_o.adrs.hash_or_index = resuming ? 31'(digit) : '0;
      job_o.steps = whole ? derived_i.last_digit : resuming ? (digit ^ derived_i.last_digit) - 1 : digit;
      job_o.result = ring_row_i;
    end
    operand_row_o = walk_i.verifying ? ring_row_i : resuming ? job_o.result : RowSkSeed;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_o <= 1'b0;
    else busy_o <= !clear_i && (start_i || busy_o && !(chain_done_o && leaf_end_q && distance_q == 0));
  end

  always_ff @(posedge clk_i) begin
    leaf_end_q <= leaf_end;
    if (start_i) begin
      distance_q <= first_distance_i & Bits.distance;
      chain_q    <= '0;
    end else if (chain_done_o) begin
      if (leaf_end_q) distance_q <= (distance_q - 1) & Bits.distance;
      chain_q <= leaf_end_q ? '0 : chain_q + 1;
    end
  end

  logic unused_inputs;
  assign unused_inputs = ^{params_i, derived_i, walk_i};
endmodule
