// Walks one XMSS or FORS tree (Algorithms 6 to 11 and 14 to 17). Its two halves run side by side: gibbon_leaves
// keeps the lanes full of chains, and gibbon_nodes follows with the hashes that depend on them.
//
// Leaves are taken in falling order of their distance, which is their index XOR the target's. Siblings stay
// neighbours in that order, and the target comes last. So the last node to wait on the stack at each height is
// the authentication path's, and the target's leaf can be signed, emitted, and then finished just as a verifier
// would. Nothing is copied and no chain is run twice.
module gibbon_walker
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

    input  logic  start_i,
    input  walk_t walk_i,  // Steady until the walk ends.
    output logic  busy_o,

    input  row_t ring_loaded_i,  // Verification: the first row that the loader has yet to fill.
    output row_t ring_head_o,    // The oldest row in use.
    output row_t ring_last_o,    // The row of the latest chain.
    output logic starved_o,      // Waits for more of the signature.

    output read_t digit_read_o,
    input  logic  digit_granted_i,
    input  logic  bit_i,

    output logic chain_valid_o,
    output job_t chain_o,
    output row_t chain_operand_o,
    input  logic chain_taken_i,

    output logic  hash_valid_o,
    output hash_t hash_o,
    output logic  other_hash_o,    // Another could take its place,
    input  logic  hash_blocked_i,  // if it has to wait for its inputs.
    input  logic  hash_fed_i
);
  localparam row_map_t Map = row_map(Config);

  logic [24:0] first_distance;
  logic leaves_busy, twins_busy, nodes_busy, chain_done, leaf_done, leaf_taken, wants_head;
  assign first_distance = walk_i.mode inside {WalkWhole, WalkPath} ? last_leaf(walk_i.height) : '0;
  assign busy_o = leaves_busy || twins_busy || nodes_busy;

  // Leaves that are issued but not yet taken. Some slots stay with the FORS leaves being joined.
  localparam int unsigned WaitingBits = $clog2(leaf_slots(Config));
  localparam int unsigned MostWaiting = leaf_slots(Config) - (has_twins(Config) ? 4 : 2);

  logic [WaitingBits-1:0] waiting_q;
  logic [4:0] unjoined;
  logic leaf_room;
  row_t issue_q, leaf_last_q;
  assign leaf_room = walk_i.fors ? 32'(waiting_q) < MostWaiting : waiting_q == 0;

  logic issue_loaded, head_loaded, head_used, list_used, node_valid, node_fed;
  hash_t node;
  assign issue_loaded = issue_q != ring_loaded_i;
  assign head_loaded = ring_head_o != ring_loaded_i;
  assign starved_o = walk_i.verifying && (leaves_busy && !issue_loaded || wants_head && !head_loaded);
  assign list_used = leaf_taken && !walk_i.fors;
  assign head_used = wants_head && node_fed || walk_i.verifying && walk_i.fors && chain_done;

  always_ff @(posedge clk_i) begin
    waiting_q <= start_i ? '0 : waiting_q + WaitingBits'(leaf_done) - (WaitingBits'(leaf_taken) << walk_i.twins);

    if (start_i) issue_q <= ring_head_o;
    else if (chain_done) issue_q <= next_row(Map, issue_q);
    if (chain_done) ring_last_o <= issue_q;
    if (leaf_done) leaf_last_q <= issue_q;

    if (head_used || list_used) ring_head_o <= next_row(Map, head_used ? ring_head_o : leaf_last_q);

    // So none of the three can ever name a row of the key, whatever they held at power-up.
    if (clear_i) {ring_head_o, issue_q, leaf_last_q} <= {3{Map.ring}};
  end

  gibbon_leaves #(.Config(Config)) u_leaves (
      .clk_i,
      .rst_ni,
      .clear_i,
      .params_i,
      .derived_i,
      .walk_i,
      .start_i,
      .first_distance_i(first_distance),
      .busy_o          (leaves_busy),
      .ring_row_i      (issue_q),
      .ring_loaded_i   (issue_loaded),
      .ring_free_i     (next_row(Map, issue_q) != ring_head_o),
      .leaf_room_i     (leaf_room),
      .chain_done_o    (chain_done),
      .leaf_done_o     (leaf_done),
      .digit_read_o,
      .digit_granted_i,
      .bit_i,
      .job_valid_o     (chain_valid_o),
      .job_o           (chain_o),
      .operand_row_o   (chain_operand_o),
      .job_taken_i     (chain_taken_i)
  );

  gibbon_nodes #(.Config(Config)) u_nodes (
      .clk_i,
      .rst_ni,
      .clear_i,
      .walk_i,
      .start_i,
      .first_distance_i(first_distance),
      .busy_o          (nodes_busy),
      .leaf_valid_i    (5'(waiting_q) != unjoined),
      .leaf_last_row_i (leaf_last_q),
      .leaf_taken_o    (leaf_taken),
      .ring_head_i     (ring_head_o),
      .head_loaded_i   (head_loaded),
      .wants_head_o    (wants_head),
      .hash_valid_o    (node_valid),
      .hash_o          (node),
      .hash_fed_i      (node_fed)
  );

  if (has_twins(Config)) begin : gen_twins
    gibbon_twins #(.Config(Config)) u_twins (
        .clk_i,
        .rst_ni,
        .clear_i,
        .walk_i,
        .start_i,
        .first_distance_i(first_distance),
        .leaf_done_i     (leaf_done),
        .unjoined_o      (unjoined),
        .busy_o          (twins_busy),
        .node_valid_i    (node_valid),
        .node_i          (node),
        .node_fed_o      (node_fed),
        .hash_valid_o,
        .hash_o,
        .other_hash_o,
        .hash_blocked_i,
        .hash_fed_i
    );
  end else begin : gen_no_twins
    logic unused_blocked;
    assign unused_blocked = hash_blocked_i;
    assign {hash_valid_o, hash_o, node_fed} = {node_valid, node, hash_fed_i};
    assign {twins_busy, unjoined, other_hash_o} = '0;
  end
endmodule
