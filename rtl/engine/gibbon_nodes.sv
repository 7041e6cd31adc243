// The walker's second half: compresses each WOTS+ leaf with T, and joins nodes with H as soon as both are issued.
// The scheduler holds a hash back until its inputs are written. Behind gibbon_twins, its leaves have height 1.
module gibbon_nodes
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  walk_t       walk_i,
    input  logic        start_i,
    input  logic [24:0] first_distance_i,
    output logic        busy_o,

    input  logic leaf_valid_i,
    input  row_t leaf_last_row_i,  // Of a WOTS+ leaf, whose first is the ring's head.
    output logic leaf_taken_o,

    input  row_t ring_head_i,
    input  logic head_loaded_i,  // Verification: the next node of the authentication path is there.
    output logic wants_head_o,

    output logic  hash_valid_o,
    output hash_t hash_o,
    input  logic  hash_fed_i
);
  localparam index_bits_t Bits = index_bits(Config);

  typedef enum logic [1:0] {
    Idle,
    Leaf,
    Join
  } phase_e;

  phase_e phase_q;
  logic [24:0] distance_q;  // The leaf's.
  logic [4:0] height_q;  // These two are of the node that climbs.
  logic [30:0] index_q;
  row_t stack_q;  // Where its sibling waits.

  logic [30:0] leaf;
  logic [4:0] new_height;
  logic joining, path_done, node_done, at_root, waits, joins_root_q, join_waits_q;
  row_t new_stack_row;
  assign leaf = leaf_at(walk_i, distance_q);
  assign busy_o = phase_q != Idle;
  assign joining = phase_q == Join;
  assign path_done = walk_i.mode == WalkPath && distance_q == 0;

  // A node at an odd distance from the target's ancestor comes before its sibling, and waits on the stack.
  assign new_height = joining ? height_q + 1 : 5'(walk_i.twins);
  assign at_root = joining && joins_root_q;
  assign waits = joining ? join_waits_q : distance_q[5'(walk_i.twins)];
  assign new_stack_row = joining ? stack_q + 1 : walk_i.stack_row + row_t'(walk_i.twins);

  // A join needs these only from its second cycle.
  always_ff @(posedge clk_i) begin
    joins_root_q <= height_q + 1 == walk_i.height;
    join_waits_q <= 1'(distance_q >> 1 >> height_q);
  end

  assign wants_head_o = joining && walk_i.verifying;
  assign hash_valid_o = joining ? !walk_i.verifying || head_loaded_i : phase_q == Leaf && leaf_valid_i && !walk_i.fors;
  assign leaf_taken_o = phase_q == Leaf && (walk_i.fors ? leaf_valid_i : hash_fed_i);
  assign node_done = leaf_taken_o || joining && hash_fed_i;

  row_t own, sibling;
  always_comb begin
    own = RowNode;
    sibling = stack_q;
    if (walk_i.fors && height_q == 5'(walk_i.twins)) begin
      own = leaf_row(Config, distance_q[4:0]);
      sibling = leaf_row(Config, distance_q[4:0] | 5'd1 << walk_i.twins);
    end
    if (walk_i.verifying) sibling = ring_head_i;

    hash_o = '0;
    hash_o.result = at_root ? walk_i.root_row : waits ? new_stack_row : RowNode;
    if (joining) begin
      hash_o.recipe = HashPair;
      hash_o.adrs.adrs_type = walk_i.fors ? ForsTree : XmssTree;
      hash_o.adrs.key_pair = walk_i.fors ? walk_i.key_pair : '0;
      hash_o.adrs.chain_or_height = 8'(new_height);
      hash_o.adrs.hash_or_index = index_q >> 1;
      {hash_o.first, hash_o.last, hash_o.reversed} = {sibling, own, !index_q[0]};
    end else begin
      hash_o.recipe = HashList;
      hash_o.adrs.adrs_type = WotsPk;
      hash_o.adrs.key_pair = leaf[24:0];
      {hash_o.first, hash_o.last} = {ring_head_i, leaf_last_row_i};
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) phase_q <= Idle;
    else if (clear_i) phase_q <= Idle;
    else if (start_i) phase_q <= walk_i.mode == WalkReveal ? Idle : Leaf;
    else if (node_done) phase_q <= at_root ? Idle : waits ? Leaf : Join;
    else if (path_done) phase_q <= Idle;
  end

  logic [24:0] distance_bits;
  assign distance_bits = Bits.distance & ~25'(walk_i.twins);

  always_ff @(posedge clk_i) begin
    if (start_i) distance_q <= first_distance_i & distance_bits;
    else if (node_done && waits) distance_q <= (distance_q - 1) & distance_bits;
    if (node_done) begin
      height_q <= new_height;
      stack_q  <= new_stack_row;
      index_q  <= (joining ? index_q >> 1 : leaf >> walk_i.twins) & (Bits.fors_leaf | 31'(Bits.leaf));
    end
  end
endmodule
