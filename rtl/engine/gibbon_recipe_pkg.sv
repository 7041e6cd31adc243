// The inputs of H, T, PRF_msg and H_msg (FIPS 205, sections 11.1 and 11.2), as lists of pieces.
package gibbon_recipe_pkg;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;

  typedef enum logic [3:0] {
    Value,       // The n bytes of a row.
    InnerHash,   // A whole SHA-2 digest.
    SeedBlock,   // A value, and zeros to the block's end. It ends the input, unpadded.
    InnerKey,    // The same block, XOR HMAC's ipad.
    OuterKey,    // And XOR its opad.
    Address,     // ADRSc
    Nodes,       // The pair or the list.
    Message,     // From the input stream.
    Counter,     // MGF1's four bytes.
    Padding      // Its first byte. A plain hash has none.
  } source_e;

  typedef struct packed {
    source_e source;
    row_t    row;
  } piece_t;

  localparam piece_t LastPiece = '{Padding, '0};

  // Which of the rows that can stand in a recipe do.
  typedef struct packed {
    row_t pk_seed;
    row_t pk_root;
    row_t opt_rand;
  } ingredients_t;

  // A Keccak lane loads PK.seed, ADRS and the first node of H or T by itself, so those start at Nodes.
  function automatic piece_t piece(recipe_e recipe, logic [2:0] step, logic sha2, ingredients_t rows);
    piece_t pieces[4] = '{default: LastPiece};
    unique case (recipe)
      HashMidstate256, HashMidstate512: pieces[0] = '{SeedBlock, rows.pk_seed};
      HashRandomizer: begin
        pieces[0] = '{sha2 ? InnerKey : Value, RowSkPrf};
        pieces[1] = '{Value, rows.opt_rand};
        pieces[2] = '{Message, '0};
      end
      HashHmacOuter: begin
        pieces[0] = '{OuterKey, RowSkPrf};
        pieces[1] = '{InnerHash, RowInnerHash};
      end
      HashMessage: begin
        pieces[0] = '{Value, RowRandomizer};
        pieces[1] = '{Value, rows.pk_seed};
        pieces[2] = '{Value, rows.pk_root};
        pieces[3] = '{Message, '0};
      end
      HashMgf1First, HashMgf1Second: begin
        pieces[0] = '{Value, RowRandomizer};
        pieces[1] = '{Value, rows.pk_seed};
        pieces[2] = '{InnerHash, RowInnerHash};
        pieces[3] = '{Counter, '0};
      end
      HashPlain: pieces[0] = '{Message, '0};
      default: begin
        pieces[0] = '{Address, '0};
        pieces[1] = '{Nodes, '0};
      end
    endcase
    piece = LastPiece;
    for (int unsigned i = 0; i < 4; i++) if (step == 3'(i)) piece = pieces[i];
  endfunction
endpackage
