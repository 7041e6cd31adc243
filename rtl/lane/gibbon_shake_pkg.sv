// The first block of F, PRF, H and T with SHAKE256 (FIPS 205, section 11.1): PK.seed || ADRS || values.
package gibbon_shake_pkg;
  import gibbon_lane_pkg::*;

  localparam int unsigned RateWords = 17;
  typedef logic [RateWords-1:0][63:0] rate_t;

  // All but the values, with the padding that follows one (F, PRF) or two (H). Zero if n8 is.
  function automatic rate_t frame(n8_t n8, job_kind_e kind, value_t pk_seed, subtree_t subtree, adrs_t adrs);
    frame = '0;
    for (int unsigned words = 2; words <= 4; words++) begin
      if (n8 == 3'(words)) begin
        for (int unsigned i = 0; i < words; i++) frame[i] |= pk_seed[64*i+:64];
        for (int unsigned i = 0; i < 4; i++) frame[words+i] |= adrs_word(subtree, adrs, i);
        if (kind == JobChain) frame[2*words+4] |= 64'h1f;
        if (kind == JobPair) frame[3*words+4] |= 64'h1f;
        if (kind != JobList) frame[RateWords-1][63] = 1'b1;
      end
    end
  endfunction

  // A value in the first place or the second. Zero if n8 is.
  function automatic rate_t placed(n8_t n8, int unsigned place, value_t value);
    placed = '0;
    for (int unsigned words = 2; words <= 4; words++) begin
      for (int unsigned i = 0; i < words; i++) if (n8 == 3'(words)) placed[(place+1)*words+4+i] |= value[64*i+:64];
    end
  endfunction
endpackage
