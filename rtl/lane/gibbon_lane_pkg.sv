// What a lane is given and what it gives back.
package gibbon_lane_pkg;
  // Up to 32 bytes, the first in bits 7:0. The bytes past n mean nothing.
  typedef logic [255:0] value_t;

  // Where a value lies in the scratch RAM.
  typedef logic [7:0] row_t;

  // The security parameter n in units of eight bytes: 2, 3 or 4.
  typedef logic [2:0] n8_t;

  // FIPS 205, section 4.2.
  typedef enum logic [2:0] {
    WotsHash  = 0,
    WotsPk    = 1,
    XmssTree  = 2,
    ForsTree  = 3,
    ForsRoots = 4,
    WotsPrf   = 5,
    ForsPrf   = 6
  } adrs_type_e;

  // The part of ADRS that all lanes share. It may change only while they are idle.
  typedef struct packed {
    logic [4:0]  layer;
    logic [63:0] tree;
  } subtree_t;

  // The rest of ADRS.
  typedef struct packed {
    adrs_type_e  adrs_type;
    logic [24:0] key_pair;
    logic [7:0]  chain_or_height;
    logic [30:0] hash_or_index;
  } adrs_t;

  // A job starts with one value, its operand. Chains and SHAKE's H run on any lane. The other kinds go on to take
  // words from the feeder, which only lane 0 is wired to.
  typedef enum logic [2:0] {
    JobChain,    // PRF or F of the operand, then F of each result.
    JobPair,     // H. The operand is one of the nodes (SHAKE) or the midstate (SHA-2).
    JobList,     // T. The operand is the first value (SHAKE) or the midstate (SHA-2).
    JobMessage,  // The bare hash function. SHAKE and SHA-512 give 64 bytes, in an even row and the next.
    JobMidstate, // SHA-2's state after PK.seed's block, laid out to be an operand. SHA-512 fills two rows.
    JobPlain     // Whole blocks, then an empty last word. SHA-2 goes from midstate to midstate; Keccak from zeros
                 // to a row for each word.
  } job_kind_e;

  // How a Keccak or Ascon lane runs JobPlain.
  typedef struct packed {
    logic [4:0] rounds;
    logic [4:0] rate;       // Words in each block but the first, which fills the state.
    logic [4:0] words;      // Of the result.
    logic       in_shares;  // The masked lane takes the first block, and gives the result, as three shares.
  } sponge_t;

  typedef struct packed {
    job_kind_e  kind;
    logic       wide;      // SHA-512, which takes lanes 0 and 1.
    logic       secret;    // It starts with SK.seed (PRF) or SK.prf (PRF_msg).
    logic       reversed;  // SHAKE's H gets its right node first.
    adrs_t      adrs;      // Of the first hash.
    logic [3:0] steps;     // Hashes in a chain after the first.
    row_t       result;
  } job_t;

  // Eight bytes of padded input, the first in bits 7:0.
  typedef struct packed {
    logic [63:0] data;
    logic        last;
  } feed_t;

  typedef struct packed {
    logic idle;
    logic hungry;      // Idle, or likely to finish within a cycle: time to read the next operand.
    logic stepping;    // A chain's next hash starts with this clock edge.
    logic has_result;
    logic finishing;   // The result on offer is the job's last.
    logic torn;        // JobPlain's input ends inside a block.
  } lane_status_t;

  // The address of a chain's next hash.
  function automatic adrs_t next_in_chain(adrs_t adrs);
    next_in_chain = adrs;
    unique case (adrs.adrs_type)
      WotsPrf: next_in_chain.adrs_type = WotsHash;
      ForsPrf: next_in_chain.adrs_type = ForsTree;
      default: next_in_chain.hash_or_index[3:0] = adrs.hash_or_index[3:0] + 1;
    endcase
  endfunction

  function automatic logic [31:0] swap32(logic [31:0] word);
    return {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  function automatic logic [63:0] swap64(logic [63:0] word);
    return {swap32(word[31:0]), swap32(word[63:32])};
  endfunction

  // Eight of ADRS's 32 bytes, the first in bits 7:0.
  function automatic logic [63:0] adrs_word(subtree_t subtree, adrs_t adrs, int unsigned index);
    case (index)
      0:       return swap64({32'(subtree.layer), 32'b0});
      1:       return swap64(subtree.tree);
      2:       return swap64({32'(adrs.adrs_type), 32'(adrs.key_pair)});
      default: return swap64({32'(adrs.chain_or_height), 32'(adrs.hash_or_index)});
    endcase
  endfunction

  // The 22 bytes of SHA-2's ADRSc (FIPS 205, section 11.2), the first in the top bits.
  function automatic logic [175:0] compressed_adrs(subtree_t subtree, adrs_t adrs);
    return {
      8'(subtree.layer),
      subtree.tree,
      8'(adrs.adrs_type),
      32'(adrs.key_pair),
      32'(adrs.chain_or_height),
      32'(adrs.hash_or_index)
    };
  endfunction
endpackage
