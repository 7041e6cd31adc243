// What the engine's units say to each other, and the map of the scratch RAM.
package gibbon_engine_pkg;
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;

  // One transfer of the input stream.
  typedef struct packed {
    logic [31:0] data;   // The first byte in bits 7:0.
    logic [2:0]  bytes;  // 0 to 4.
    logic        last;   // Ends a message or a signature.
  } beat_t;

  // ---- Parameter sets ----

  // As the PARAMS register lays it out.
  typedef struct packed {
    logic       in_shares;  // Of the key that is about to be loaded, not of the set.
    logic       keccak_prf;
    logic [2:0] lg_w;
    logic [5:0] k;
    logic [4:0] a;
    logic [5:0] d;
    logic [4:0] h_prime;
    n8_t        n8;
    logic       sha2;
  } params_t;

  // Equations 5.1 to 5.3.
  function automatic int unsigned message_digits(int unsigned n, int unsigned lg_w);
    return (8 * n + lg_w - 1) / lg_w;
  endfunction

  function automatic int unsigned checksum_digits(int unsigned n, int unsigned lg_w);
    return ($clog2(message_digits(n, lg_w) * (2 ** lg_w - 1) + 1) - 1) / lg_w + 1;
  endfunction

  // What follows from it.
  typedef struct packed {
    logic       wide;           // H, T and the message's hashes are SHA-512.
    logic [3:0] last_digit;     // w - 1
    logic [7:0] len1;
    logic [7:0] len;
    logic [3:0] checksum_bits;
    logic [6:0] tree_bits;      // h - h'
    logic [8:0] tree_position;  // Where idx_tree's bits start in the message digest.
    logic [8:0] leaf_position;  // And idx_leaf's.
  } derived_t;

  // ---- Keys ----

  typedef struct packed {
    logic    valid;
    logic    sealed;
    params_t params;
  } key_state_t;

  // What the key manager offers.
  typedef struct packed {
    params_t     params;
    logic        valid;
    logic [31:0] data;
  } sideload_t;

  typedef struct packed {
    logic [1:0] share;
    logic [1:0] value;  // SK.seed, SK.prf or PK.seed.
    logic [2:0] word;
  } sideload_address_t;

  // ---- Redundancy ----

  typedef struct packed {
    logic        illegal;  // The sequencer is in no step, or in two.
    logic [15:0] writes;
  } health_t;

  // ---- The lower levels ----

  typedef struct packed {
    logic [1:0] algorithm;  // A primitive_e.
    sponge_t    sponge;
  } plain_t;

  // The JOB register.
  typedef struct packed {
    logic [2:0] operation;  // A unit_e.
    logic [2:0] adrs_type;
    logic [7:0] first;
    logic [7:0] second;
    logic [7:0] result;
  } unit_job_t;

  // ---- Trees ----

  // 2^height - 1
  function automatic logic [24:0] last_leaf(logic [4:0] height);
    return ~(25'h1ff_ffff << height);
  endfunction

  // The bits that an index can have in a build. Masking a register with them leaves the others no flip-flop.
  typedef struct packed {
    logic [63:0] tree;
    logic [24:0] leaf;
    logic [30:0] fors_leaf;
    logic [24:0] distance;
  } index_bits_t;

  function automatic index_bits_t index_bits(config_t c);
    params_t only = params_t'(c.only_set);
    index_bits = '1;
    if (only != 0) begin
      index_bits.tree      = ~(~64'b0 << 32'(only.h_prime) * (32'(only.d) - 1));
      index_bits.leaf      = last_leaf(only.h_prime);
      index_bits.fors_leaf = ~(~31'b0 << 32'(only.a) + $clog2(only.k));
      index_bits.distance  = last_leaf(only.h_prime) | last_leaf(only.a);
    end
    if (!c.signing) index_bits.distance = '0;
  endfunction

  // What the walker does with a tree. Signing runs Path and then Resume; verification only Resume.
  typedef enum logic [1:0] {
    WalkWhole,   // Every leaf: the root and the authentication path.
    WalkPath,    // Every leaf but the target: the authentication path. Then as Reveal.
    WalkReveal,  // The target's WOTS+ signature or FORS secret.
    WalkResume   // From those and the authentication path to the root.
  } walk_mode_e;

  typedef struct packed {
    walk_mode_e  mode;
    logic        fors;
    logic        twins;      // gibbon_twins joins the leaves.
    logic        verifying;  // The signature comes in through the ring.
    logic [4:0]  height;
    logic [30:0] target;     // For FORS, counted across all k trees.
    logic [24:0] key_pair;   // FORS only.
    logic [24:0] shuffle;
    row_t        stack_row;
    row_t        root_row;
  } walk_t;

  // The bits below a distance's highest choose a leaf within one subtree beside the target's path. Flipping some of
  // them changes the order in which that subtree is built, and nothing else.
  function automatic logic [30:0] leaf_at(walk_t walk, logic [24:0] distance);
    logic [24:0] within_subtree = distance >> 1;
    for (int unsigned by = 1; by < 25; by *= 2) within_subtree |= within_subtree >> by;
    return walk.target ^ 31'({distance ^ walk.shuffle & within_subtree});
  endfunction

  // ---- Scratch RAM ----

  // The order of the first seven is that of the input stream. A 64-byte digest takes an even row and the next.
  // Only the rows below the slots hold more than n bytes.
  localparam row_t RowSkSeed = 0;
  localparam row_t RowSkPrf = 1;
  localparam row_t RowPkSeed = 2;
  localparam row_t RowPkRoot = 3;
  localparam row_t RowPeerSeed = 4;  // The public key of a verification.
  localparam row_t RowPeerRoot = 5;
  localparam row_t RowRandomizer = 6;  // addrnd, then R.
  localparam row_t RowNode = 7;  // The node that climbs. R's unused upper half lands here first.
  localparam row_t RowInnerHash = 8;  // Inside HMAC or MGF1.
  localparam row_t RowDigest = 10;
  localparam row_t RowMidstate512 = 12;
  localparam row_t RowMidstate256 = 14;
  localparam row_t RowRoot = 15;  // The latest root, which the next layer signs.
  localparam row_t RowSlots = 16;  // To the end: the lower levels' use of all that follows.
  localparam row_t RowLeaves = 16;  // FORS leaves that wait for H.
  localparam row_t RowStack = 31;  // One node for each height; the authentication path when a walk ends.
  localparam row_t RowTopStack = 56;  // The top tree's, which is built first and emitted last.

  typedef struct packed {
    row_t fors_roots;
    row_t ring;  // To the end: WOTS+ chains, and all of a signature being verified.
    row_t last;
  } row_map_t;

  // Verification needs no stacks, and a ring that is only a little longer than one WOTS+ signature.
  function automatic row_map_t row_map(config_t c);
    int unsigned lg_w = c.any_lg_w ? 2 : 4;
    row_map.fors_roots = c.signing ? RowTopStack + 25 : RowStack;
    row_map.ring = row_map.fors_roots + 35;
    row_map.last = row_map.ring + row_t'(message_digits(c.max_n, lg_w) + checksum_digits(c.max_n, lg_w)) + 10;
    if (c.signing || c.hash_unit) row_map.last = '1;
    if (c.masked) row_map.last -= 6;  // Which makes up for the key's own RAMs.
  endfunction

  function automatic int unsigned leaf_slots(config_t c);
    return has_twins(c) ? 32 : 16;
  endfunction

  // The target's sibling, one away from it, lands on the stack's bottom row, and the twins beyond it on the next.
  // Signing does not use the ring for FORS, so that has room for more slots.
  function automatic row_t leaf_row(config_t c, logic [4:0] distance);
    if (!has_twins(c)) return {RowLeaves[7:4], distance[3:0] ^ 4'd14};
    return distance == 0 ? RowStack - 1 : distance == 1 ? RowStack : distance == 2 ? RowStack + 1 : {3'b100, distance};
  endfunction

  function automatic row_t next_row(row_map_t map, row_t row);
    return row == map.last ? map.ring : row + 1;
  endfunction

  // A client asks in each cycle for what it needs in the next.
  typedef struct packed {
    logic       valid;
    row_t       row;
    logic [7:0] offset;  // In bits.
  } read_t;

  // ---- Hashes that go through the feeder ----

  typedef enum logic [3:0] {
    HashPair,
    HashList,
    HashMidstate256,
    HashMidstate512,
    HashRandomizer,  // SHAKE's PRF_msg, or HMAC's inner hash.
    HashHmacOuter,
    HashMessage,     // SHAKE's H_msg, or the hash inside MGF1's seed.
    HashMgf1First,
    HashMgf1Second,
    HashPlain
  } recipe_e;

  typedef struct packed {
    recipe_e recipe;
    adrs_t   adrs;
    row_t    first;
    row_t    last;      // A list runs from first to last; a pair is these two.
    logic    reversed;  // The pair's left node is `last`, which is always the one to be written later.
    row_t    result;
  } hash_t;
endpackage
