// What a build holds. docs/integration.md explains the fields, which are gibbon_top's parameters.
package gibbon_config_pkg;
  import gibbon_codes_pkg::xof_e;

  typedef struct packed {
    int unsigned keccak_lanes;
    int unsigned keccak_rounds;
    int unsigned sha2_lanes;
    int unsigned sha2_rounds;
    int unsigned max_n;
    bit          engine;
    bit          hash_unit;
    bit          plain_hash;
    bit          signing;
    bit          any_lg_w;
    bit          chain_loop;
    bit          masked;
    bit          redundant;
    bit          shuffle;
    int unsigned in_fifo_words;
    int unsigned out_fifo_words;
    int unsigned only_set;
    int unsigned xof;
    bit          shadow;  // Not a parameter: marks a redundant build's second copy.
  } config_t;

  // `gibbon export` sets these values.
  localparam config_t Default = '{
      keccak_lanes: 1,
      keccak_rounds: 2,
      sha2_lanes: 2,
      sha2_rounds: 2,
      max_n: 32,
      engine: 1,
      hash_unit: 1,
      plain_hash: 1,
      signing: 1,
      any_lg_w: 1,
      chain_loop: 1,
      masked: 0,
      redundant: 0,
      shuffle: 0,
      in_fifo_words: 8,
      out_fifo_words: 4,
      only_set: 0,
      xof: 0,
      shadow: 0
  };

  function automatic int unsigned lanes(config_t c);
    return c.keccak_lanes > c.sha2_lanes ? c.keccak_lanes : c.sha2_lanes;
  endfunction

  function automatic xof_e xof_of(config_t c);
    return xof_e'(c.xof);
  endfunction

  function automatic bit has_ascon(config_t c);
    return gibbon_xof_pkg::is_ascon(xof_of(c));
  endfunction

  function automatic bit has_sha512(config_t c);
    return c.sha2_lanes > 0 && c.max_n > 16;
  endfunction

  function automatic bit engine_signs(config_t c);
    return c.engine && c.signing;
  endfunction

  function automatic bit holds_key(config_t c);
    return c.signing && (c.engine || c.hash_unit);
  endfunction

  // FORS's hashes need a unit more to keep this many lanes busy.
  function automatic bit has_twins(config_t c);
    return engine_signs(c) && c.keccak_lanes > 3;
  endfunction

  // SHA2 sets take their secrets from the masked lane.
  function automatic bit has_keccak_prf(config_t c);
    return c.masked && c.sha2_lanes > 0;
  endfunction

  function automatic config_t as_shadow(config_t c);
    c.shadow = 1'b1;
    return c;
  endfunction
endpackage
