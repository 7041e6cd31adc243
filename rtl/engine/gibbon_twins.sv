// Joins FORS leaves in twos, between the walker's halves. gibbon_nodes issues its hashes in order, and every other
// one needs the result of the one before, which would starve many lanes. This unit has half of all hashes, none of
// which needs another, and fills those gaps with them.
module gibbon_twins
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input walk_t       walk_i,
    input logic        start_i,
    input logic [24:0] first_distance_i,

    input  logic       leaf_done_i,
    output logic [4:0] unjoined_o,
    output logic       busy_o,

    // The two units take turns, and one that would wait gives its turn away.
    input  logic  node_valid_i,
    input  hash_t node_i,
    output logic  node_fed_o,

    output logic  hash_valid_o,
    output hash_t hash_o,
    output logic  other_hash_o,  // Is on offer too.
    input  logic  hash_blocked_i,
    input  logic  hash_fed_i
);
  localparam index_bits_t Bits = index_bits(Config);

  logic [24:0] distance_q;  // Of the later leaf. The target and its sibling are left to WalkResume.
  logic turn_q, valid, fed;
  logic [30:0] leaf;
  hash_t twins;

  assign valid = busy_o && unjoined_o >= 2;
  assign fed = turn_q && hash_fed_i;
  assign leaf = leaf_at(walk_i, distance_q);
  assign twins = '{
          recipe: HashPair,
          adrs: '{adrs_type: ForsTree, key_pair: walk_i.key_pair, chain_or_height: 1, hash_or_index: leaf >> 1},
          first: leaf_row(Config, distance_q[4:0] | 5'd1),
          last: leaf_row(Config, distance_q[4:0]),
          reversed: !leaf[0],
          result: leaf_row(Config, distance_q[4:0])
      };

  assign {hash_valid_o, hash_o, other_hash_o} = turn_q ? {valid, twins, node_valid_i} : {node_valid_i, node_i, valid};
  assign node_fed_o = !turn_q && hash_fed_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {busy_o, turn_q} <= '0;
    end else if (clear_i || start_i) begin
      {busy_o, turn_q} <= {!clear_i && walk_i.twins && walk_i.height > 1, 1'b0};
    end else begin
      if (fed && distance_q == 2) busy_o <= 1'b0;
      if (other_hash_o && (!hash_valid_o || hash_blocked_i || hash_fed_i)) turn_q <= !turn_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i || fed) distance_q <= (start_i ? first_distance_i : distance_q - 2) & Bits.distance & ~25'd1;
    unjoined_o <= start_i ? '0 : unjoined_o + 5'(leaf_done_i && walk_i.twins) - (fed ? 5'd2 : '0);
  end
endmodule
