// Stops elaboration if a configuration cannot be built. It has no logic.
module gibbon_config_check
  import gibbon_codes_pkg::*;
  import gibbon_config_pkg::*;
#(
    parameter config_t Config = Default
);
  localparam int unsigned AllLanes = Config.keccak_lanes + Config.sha2_lanes;

  if (lanes(Config) > 8 || AllLanes == 0) begin : gen_bad_lanes
    $fatal(1, "KeccakLanes and Sha2Lanes must each be 0 to 8, and not both 0");
  end
  if (!(Config.keccak_rounds inside {1, 2, 3, 4, 6} && Config.sha2_rounds inside {1, 2})) begin : gen_bad_rounds
    $fatal(1, "KeccakRounds must be 1, 2, 3, 4 or 6, and Sha2Rounds 1 or 2");
  end
  if (!(Config.max_n inside {16, 24, 32}) || has_sha512(Config) && Config.sha2_lanes == 1) begin : gen_bad_n
    $fatal(1, "MaxN must be 16, 24 or 32; above 16, SHA-512 takes two SHA-2 lanes");
  end
  if (!(Config.engine || Config.plain_hash) || Config.hash_unit && !Config.plain_hash) begin : gen_bad_levels
    $fatal(1, "At least one level is needed, and HashUnit needs PlainHash for the message");
  end
  if (!Config.chain_loop && AllLanes != 1) begin : gen_bad_chain_loop
    $fatal(1, "Without ChainLoop there must be one lane in all");
  end
  if (Config.masked && !(Config.keccak_lanes == 1 && Config.keccak_rounds == 1)) begin : gen_bad_masked_lane
    $fatal(1, "Masked needs one Keccak lane at one round a cycle");
  end
  if (Config.masked && !(holds_key(Config) && Config.chain_loop)) begin : gen_bad_masked
    $fatal(1, "Masked needs ChainLoop, Signing, and Engine or HashUnit");
  end
  if (Config.shuffle && !engine_signs(Config)) begin : gen_bad_shuffle
    $fatal(1, "Shuffle needs Engine and Signing");
  end
  if (!(Config.in_fifo_words inside {1, 2, 4, 8, 16, 32, 64} &&
        Config.out_fifo_words inside {1, 2, 4, 8, 16, 32, 64})) begin : gen_bad_fifos
    $fatal(1, "InFifoWords and OutFifoWords must be powers of two from 1 to 64");
  end
  if (Config.hash_unit && Config.in_fifo_words < 8) begin : gen_bad_unit_fifo
    $fatal(1, "HashUnit needs InFifoWords of at least 8: its driver writes a whole value without asking");
  end
  if (Config.xof != 32'(XofShake256) && !(Config.xof inside {[32'(XofTurboshake256) : 32'(XofAsconXof128)]} &&
                                          Config.keccak_lanes > 0 && !Config.masked)) begin : gen_bad_xof
    $fatal(1, "Xof must be 0, or 3 to 6 with KeccakLanes and without Masked");
  end
  if (has_ascon(Config) && !(Config.max_n == 16 && Config.keccak_rounds inside {1, 2, 4})) begin : gen_bad_ascon
    $fatal(1, "Ascon needs MaxN of 16, and KeccakRounds of 1, 2 or 4");
  end
endmodule
