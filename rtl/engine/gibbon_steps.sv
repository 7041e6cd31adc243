// What each of the sequencer's steps asks of which unit, and on which rows. Combinational.
module gibbon_steps
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_recipe_pkg::ingredients_t;
  import gibbon_sequencer_pkg::*;
#(
    parameter config_t Config = Default
) (
    input command_e op_i,
    input step_e    step_i,
    input logic     fors_i,

    input params_t     params_i,
    input logic        wide_i,
    input logic [4:0]  state_words_i,
    input logic        at_top_i,
    input logic [24:0] leaf_i,
    input logic [5:0]  fors_trees_i,
    input logic [30:0] fors_leaf_i,
    input row_t        ring_head_i,
    input row_t        ring_last_i,

    output n8_t row_n8_o,  // How much of each row is loaded or emitted.

    output logic load_o,
    output row_t load_first_o,
    output row_t load_last_o,

    output logic         hash_valid_o,
    output hash_t        hash_o,
    output ingredients_t ingredients_o,
    output row_t         seed_row_o,

    output logic  walk_valid_o,
    output walk_t walk_o,

    output logic emit_o,
    output row_t emit_first_o,
    output row_t emit_last_o,
    output logic emit_final_o
);
  localparam row_map_t Map = row_map(Config);

  logic keygen, verifying, peer, top_layer;
  row_t last_fors_root, state_first, state_last;
  assign keygen = engine_signs(Config) && op_i == CommandKeygen;
  assign verifying = !Config.signing || verifies(op_i);
  assign peer = verifying || op_i == CommandOpenUnitPublic;
  assign top_layer = at_top_i && !fors_i;
  assign last_fors_root = Map.fors_roots - 1 + row_t'(fors_trees_i);

  // A plain hash's state.
  assign state_first = !params_i.sha2 ? RowSlots : wide_i ? RowMidstate512 : RowMidstate256;
  assign state_last = state_first + (params_i.sha2 ? row_t'(wide_i) : row_t'(state_words_i) - 1);

  assign row_n8_o = step_i == LoadWhole ? 4 : step_i != EmitState ? params_i.n8 : params_i.sha2 ? 4 : 1;
  assign load_o = step_i inside {Load, LoadWhole};

  always_comb begin
    unique case (op_i)
      CommandLoadKey:        {load_first_o, load_last_o} = {RowSkSeed, RowPkRoot};
      CommandKeygen:         {load_first_o, load_last_o} = {RowSkSeed, RowPkSeed};
      CommandVerify:         {load_first_o, load_last_o} = {RowPeerSeed, RowRandomizer};
      CommandVerifyDigest:   {load_first_o, load_last_o} = {RowPeerSeed, RowPeerRoot};
      CommandOpenUnitPublic: {load_first_o, load_last_o} = {2{RowPeerSeed}};
      CommandHash:           {load_first_o, load_last_o} = {state_first, state_last};
      default:               {load_first_o, load_last_o} = {2{RowRandomizer}};
    endcase
    if (step_i == LoadWhole && op_i != CommandHash) {load_first_o, load_last_o} = {RowDigest, RowDigest + 8'd1};
  end

  assign ingredients_o = '{
          pk_seed: peer ? RowPeerSeed : RowPkSeed,
          pk_root: verifying ? RowPeerRoot : RowPkRoot,
          opt_rand: op_i == CommandSignDeterministic ? RowPkSeed : RowRandomizer
      };
  assign seed_row_o = params_i.sha2 ? RowMidstate256 : ingredients_o.pk_seed;

  always_comb begin
    hash_valid_o = 1'b1;
    hash_o = '0;
    hash_o.adrs.adrs_type = ForsRoots;
    hash_o.adrs.key_pair = leaf_i;
    {hash_o.first, hash_o.last} = {Map.fors_roots, last_fors_root};
    unique case (step_i)
      Midstate256: {hash_o.recipe, hash_o.result} = {HashMidstate256, RowMidstate256};
      Midstate512: {hash_o.recipe, hash_o.result} = {HashMidstate512, RowMidstate512};
      Randomize:   {hash_o.recipe, hash_o.result} = {HashRandomizer, params_i.sha2 ? RowInnerHash : RowRandomizer};
      HmacOuter:   {hash_o.recipe, hash_o.result} = {HashHmacOuter, RowRandomizer};
      Digest:      {hash_o.recipe, hash_o.result} = {HashMessage, params_i.sha2 ? RowInnerHash : RowDigest};
      Mgf1First:   {hash_o.recipe, hash_o.result} = {HashMgf1First, RowDigest};
      Mgf1Second:  {hash_o.recipe, hash_o.result} = {HashMgf1Second, RowDigest + 8'd1};
      ForsKey:     {hash_o.recipe, hash_o.result} = {HashList, RowRoot};
      Plain:       {hash_o.recipe, hash_o.result} = {HashPlain, state_first};
      default:     hash_valid_o = 1'b0;
    endcase
  end

  assign walk_valid_o = step_i inside {TopTree, Path, Resume};
  assign walk_o = '{
          mode: verifying || step_i == Resume ? WalkResume : step_i == TopTree ? WalkWhole : top_layer ? WalkReveal : WalkPath,
          fors: fors_i,
          verifying: verifying,
          height: fors_i ? params_i.a : params_i.h_prime,
          target: fors_i ? fors_leaf_i : 31'(leaf_i),
          key_pair: leaf_i,
          stack_row: top_layer ? RowTopStack : RowStack,
          root_row: fors_i ? last_fors_root : keygen ? RowPkRoot : RowRoot
      };

  always_comb begin
    emit_o = 1'b1;
    {emit_first_o, emit_last_o} = {2{walk_o.root_row}};
    unique case (step_i)
      EmitRandomizer: {emit_first_o, emit_last_o} = {2{RowRandomizer}};
      EmitSecrets:    {emit_first_o, emit_last_o} = fors_i ? {2{leaf_row(0)}} : {ring_head_i, ring_last_i};
      EmitPath:       {emit_first_o, emit_last_o} = {walk_o.stack_row, walk_o.stack_row + row_t'(walk_o.height) - 8'd1};
      EmitState:      {emit_first_o, emit_last_o} = {state_first, state_last};
      EmitRoot:       ;
      default:        emit_o = 1'b0;
    endcase
  end
  assign emit_final_o = step_i inside {EmitRoot, EmitState, Unit} || step_i == EmitPath && top_layer;

  logic unused_params;
  assign unused_params = ^params_i;
endmodule
