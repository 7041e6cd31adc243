// Holds the parameter set of the running operation, checks it, and derives the rest of FIPS 205's parameters.
// For a plain hash it does the same with the primitive and the sponge. Its outputs are valid from the third
// cycle after a load; busy_o is high in the second.
module gibbon_params
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::sponge_t;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic    clk_i,
    input logic    load_i,
    input params_t params_i,
    input logic    is_plain_i,
    input plain_t  plain_i,
    input logic    making_key_i,  // Of the running operation.

    output params_t  params_o,
    output derived_t derived_o,
    output sponge_t  sponge_o,
    output logic     busy_o,
    output logic     in_range_o,
    output logic     supported_o
);
  localparam params_t Only = params_t'(Config.only_set);
  localparam bit Shake = Config.keccak_lanes > 0;
  localparam bit Sha2 = Config.sha2_lanes > 0;
  localparam bit Ascon = has_ascon(Config);
  localparam primitive_e Sponge = Ascon ? PrimitiveAscon : PrimitiveKeccak;

  params_t params_q;
  sponge_t sponge_q;
  logic is_plain_q, is_only_set_q;

  // PARAMS has two more bits than what a verifier knows of a set.
  localparam int unsigned SetBits = $bits(params_t) - 2;

  // A primitive runs as the smallest set that hashes with it. The other sponge runs as a set that this build
  // lacks, or that no standard build knows.
  always_ff @(posedge clk_i) begin
    if (load_i) begin
      params_q <= params_i;
      if (Only != 0) params_q[SetBits-1:0] <= Only[SetBits-1:0];
      sponge_q      <= plain_i.sponge;
      is_plain_q    <= is_plain_i;
      is_only_set_q <= params_i[SetBits-1:0] == Only[SetBits-1:0];
      if (is_plain_i) begin
        params_q.sha2 <= plain_i.algorithm != Sponge;
        params_q.n8   <= plain_i.algorithm inside {Sponge, PrimitiveSha256} ? 2
                       : plain_i.algorithm == PrimitiveSha512 || Ascon ? 3 : 0;
      end
    end
  end

  // What a build has only one value of is a constant to all other modules.
  always_comb begin
    params_o = params_q;
    params_o.sha2 = Sha2 && (!Shake || params_q.sha2);
    if (Config.max_n < 32) params_o.n8 = Config.max_n == 24 && params_q.n8[0] ? 3 : 2;
    if (!Config.any_lg_w) params_o.lg_w = 4;
    params_o.keccak_prf = has_keccak_prf(Config) && params_o.sha2;
    params_o.in_shares &= Config.masked && making_key_i;
    sponge_o = sponge_q;
    sponge_o.in_shares &= Config.masked && is_plain_q && !params_o.sha2;
  end

  // The products are registered to keep the multipliers off the paths that use them.
  logic [10:0] tree_bits_q;
  logic [7:0] md_bytes_q;
  always_ff @(posedge clk_i) begin
    tree_bits_q <= 11'(5'(params_q.d - 1)) * 11'(params_q.h_prime);
    md_bytes_q  <= 8'((11'(params_q.k) * 11'(params_q.a) + 11'd7) >> 3);
  end

  // Algorithm 19, lines 6 to 10: md, idx_tree and idx_leaf each take whole bytes, an index its last bits.
  logic [8:0] tree_end, m;
  assign tree_end = 9'(md_bytes_q) + ((9'(tree_bits_q[6:0]) + 9'd7) >> 3);
  assign m = tree_end + ((9'(params_q.h_prime) + 9'd7) >> 3);

  always_comb begin
    derived_o = '0;
    derived_o.wide = params_o.sha2 && params_o.n8 != 2;
    derived_o.tree_bits = tree_bits_q[6:0];
    derived_o.tree_position = {tree_end[5:0], 3'b0} - 9'(tree_bits_q[6:0]);
    derived_o.leaf_position = {m[5:0], 3'b0} - 9'(params_q.h_prime);
    for (int unsigned n8 = 2; n8 <= 4; n8++) begin
      for (int unsigned lg_w = 2; lg_w <= 4; lg_w++) begin
        automatic int unsigned len1 = message_digits(8 * n8, lg_w);
        automatic int unsigned len2 = checksum_digits(8 * n8, lg_w);
        if (params_o.n8 == 3'(n8) && params_o.lg_w == 3'(lg_w)) begin
          derived_o.last_digit = 4'(2 ** lg_w - 1);
          derived_o.len1 = 8'(len1);
          derived_o.len = 8'(len1 + len2);
          derived_o.checksum_bits = 4'(len2 * lg_w);
        end
      end
    end
  end

  logic set_in_range, sponge_in_range, set_built, key_built, sponge_built;
  assign set_in_range = params_q.lg_w inside {[2 : 4]} && params_q.h_prime inside {[1 : 25]} &&
      params_q.a inside {[1 : 25]} && params_q.d inside {[1 : 32]} && params_q.k inside {[1 : 35]} &&
      tree_bits_q <= 64 && m <= 49;
  assign sponge_in_range = sponge_q.rounds inside {[1 : Ascon ? 12 : 24]} &&
      sponge_q.rate inside {[1 : Ascon ? 1 : 25]} && sponge_q.words inside {[1 : Ascon ? 5 : 25]};
  assign set_built = (Only == 0 || is_only_set_q) && params_q.lg_w == params_o.lg_w;
  assign key_built = params_q.keccak_prf == params_o.keccak_prf && params_q.in_shares == params_o.in_shares;
  assign sponge_built = (params_q.sha2 || sponge_q.rounds % 5'(Config.keccak_rounds) == 0) &&
      sponge_q.in_shares == sponge_o.in_shares;

  logic loaded_q;
  always_ff @(posedge clk_i) begin
    {loaded_q, busy_o} <= {load_i, loaded_q};
    in_range_o <= params_q.n8 inside {[2 : 4]} && (is_plain_q ? params_q.sha2 || sponge_in_range : set_in_range);
    supported_o <= params_q.sha2 == params_o.sha2 && params_q.n8 == params_o.n8 &&
        (is_plain_q ? sponge_built : set_built && (key_built || !making_key_i));
  end
endmodule
