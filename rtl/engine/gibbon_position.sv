// Where the engine is in the hypertree and in FORS. It takes its indices from the message digest a bit a cycle,
// which suits any parameter set and needs no shifter.
module gibbon_position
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

    input  logic to_top_i,     // The top tree, at its first leaf.
    input  logic to_bottom_i,  // idx_tree and idx_leaf (Algorithm 19), before the first FORS tree.
    input  logic climb_i,      // One layer up (Algorithm 12).
    input  logic next_fors_i,  // The next FORS tree and its opened leaf (Algorithm 16).
    output logic busy_o,

    output read_t read_o,
    input  logic  granted_i,
    input  logic  bit_i,

    output subtree_t    subtree_o,
    output logic [24:0] leaf_o,
    output logic [5:0]  fors_trees_o,  // Begun so far.
    output logic [30:0] fors_leaf_o
);
  localparam index_bits_t Bits = index_bits(Config);

  typedef enum logic [2:0] {
    Idle,
    ReadTree,
    ReadLeaf,
    ReadFors,
    Climb
  } phase_e;

  phase_e phase_q;
  logic [6:0] bits_left_q;
  logic [8:0] position_q, position_d;
  logic reading, field_end, shifting;

  assign busy_o = phase_q != Idle;
  assign reading = phase_q inside {ReadTree, ReadLeaf, ReadFors};
  assign field_end = bits_left_q == 0;
  assign shifting = busy_o && !field_end && (granted_i || !reading);

  always_comb begin
    position_d = position_q + 9'(reading && shifting);
    if (to_bottom_i) position_d = derived_i.tree_position;
    if (field_end && phase_q == ReadTree) position_d = derived_i.leaf_position;
    if (field_end && phase_q == ReadLeaf) position_d = '0;
  end

  assign read_o = '{valid: reading || next_fors_i, row: RowDigest | row_t'(position_d[8]), offset: position_d[7:0]};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) phase_q <= Idle;
    else if (clear_i) phase_q <= Idle;
    else if (to_bottom_i) phase_q <= ReadTree;
    else if (next_fors_i) phase_q <= ReadFors;
    else if (climb_i) phase_q <= Climb;
    else if (field_end) phase_q <= phase_q == ReadTree ? ReadLeaf : Idle;
  end

  // Its value at rest does not matter, but unknown it would spread to the phase in a gate-level simulation.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) bits_left_q <= '0;
    else if (to_bottom_i) bits_left_q <= derived_i.tree_bits;
    else if (next_fors_i) bits_left_q <= 7'(params_i.a);
    else if (climb_i || field_end && phase_q == ReadTree) bits_left_q <= 7'(params_i.h_prime);
    else if (shifting) bits_left_q <= bits_left_q - 1;
  end

  always_ff @(posedge clk_i) begin
    position_q <= position_d;

    if (to_top_i || to_bottom_i) begin
      subtree_o    <= '{layer: to_top_i ? 5'(params_i.d - 1) : '0, tree: '0};
      leaf_o       <= '0;
      fors_trees_o <= '0;
    end else if (climb_i) begin
      subtree_o.layer <= subtree_o.layer + 1;
      leaf_o          <= subtree_o.tree[24:0] & last_leaf(params_i.h_prime);
    end else if (next_fors_i) begin
      fors_trees_o <= fors_trees_o + 1;
      fors_leaf_o  <= 31'(fors_trees_o);
    end else if (shifting) begin
      unique case (phase_q)
        ReadTree: subtree_o.tree <= {subtree_o.tree[62:0], bit_i} & Bits.tree;
        ReadLeaf: leaf_o <= {leaf_o[23:0], bit_i} & Bits.leaf;
        ReadFors: fors_leaf_o <= {fors_leaf_o[29:0], bit_i} & Bits.fors_leaf;
        default:  subtree_o.tree <= subtree_o.tree >> 1 & Bits.tree;
      endcase
    end
  end

  logic unused_inputs;
  assign unused_inputs = ^{params_i, derived_i};
endmodule
