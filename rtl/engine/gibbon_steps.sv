// What each of the sequencer's steps asks of which unit, and on which rows. Combinational.
module gibbon_steps
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_recipe_pkg::ingredients_t;
  import gibbon_sequencer_pkg::*;
#(
    parameter config_t Config = Default
) (
    input op_t    op_i,
    input steps_t step_i,
    input logic   fors_i,

    input params_t     params_i,
    input logic        wide_i,
    input sponge_t     sponge_i,
    input logic [24:0] shuffle_i,
    input logic        at_top_i,
    input logic [24:0] leaf_i,
    input logic [5:0]  fors_trees_i,
    input logic [30:0] fors_leaf_i,
    input row_t        ring_head_i,
    input row_t        ring_last_i,

    output n8_t row_n8_o,  // How much of each row is loaded or emitted.

    output logic       load_o,
    output row_t       load_first_o,
    output row_t       load_last_o,
    output logic [1:0] load_share_o,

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
  localparam row_t TargetRow = leaf_row(Config, 0);

  logic sha2, verifying, top_layer;
  row_t last_fors_root, state_first, state_last;
  assign sha2 = params_i.sha2;
  assign verifying = !Config.signing || op_i.verify;
  assign top_layer = at_top_i && !fors_i;
  assign last_fors_root = Map.fors_roots - 1 + row_t'(fors_trees_i);

  // A plain hash's state.
  assign state_first = !sha2 ? RowSlots : wide_i ? RowMidstate512 : RowMidstate256;
  assign state_last = state_first + (sha2 ? row_t'(wide_i) : row_t'(sponge_i.words) * (sponge_i.in_shares ? 3 : 1) - 1);

  assign row_n8_o = step_i[LoadWhole] ? 4 : !step_i[EmitState] ? params_i.n8 : sha2 ? 4 : 1;
  assign load_share_o = step_i[Load] && params_i.in_shares ? 2 : 2'(step_i[LoadShare1]);
  assign load_o = step_i[LoadShare0] || step_i[LoadShare1] || step_i[Load] || step_i[LoadWhole];

  always_comb begin
    unique case (1'b1)
      op_i.load_key: {load_first_o, load_last_o} = {RowSkSeed, RowPkRoot};
      op_i.keygen:   {load_first_o, load_last_o} = {RowSkSeed, RowPkSeed};
      op_i.verify:   {load_first_o, load_last_o} = {RowPeerSeed, op_i.from_digest ? RowPeerRoot : RowRandomizer};
      op_i.unit:     {load_first_o, load_last_o} = {2{RowPeerSeed}};
      op_i.plain:    {load_first_o, load_last_o} = {state_first, state_last};
      default:       {load_first_o, load_last_o} = {2{RowRandomizer}};
    endcase
    if (step_i[LoadShare0] || step_i[LoadShare1]) load_last_o = RowSkPrf;
    if (step_i[LoadWhole] && !op_i.plain) {load_first_o, load_last_o} = {RowDigest, RowDigest + 8'd1};
  end

  assign ingredients_o = '{
          pk_seed: op_i.uses_key || op_i.keygen ? RowPkSeed : RowPeerSeed,
          pk_root: verifying ? RowPeerRoot : RowPkRoot,
          opt_rand: op_i.deterministic ? RowPkSeed : RowRandomizer
      };
  assign seed_row_o = sha2 ? RowMidstate256 : ingredients_o.pk_seed;

  always_comb begin
    hash_valid_o = 1'b1;
    hash_o = '0;
    hash_o.adrs.adrs_type = ForsRoots;
    hash_o.adrs.key_pair = leaf_i;
    {hash_o.first, hash_o.last} = {Map.fors_roots, last_fors_root};
    unique case (1'b1)
      step_i[Midstate256]: {hash_o.recipe, hash_o.result} = {HashMidstate256, RowMidstate256};
      step_i[Midstate512]: {hash_o.recipe, hash_o.result} = {HashMidstate512, RowMidstate512};
      step_i[Randomize]:   {hash_o.recipe, hash_o.result} = {HashRandomizer, sha2 ? RowInnerHash : RowRandomizer};
      step_i[HmacOuter]:   {hash_o.recipe, hash_o.result} = {HashHmacOuter, RowRandomizer};
      step_i[Digest]:      {hash_o.recipe, hash_o.result} = {HashMessage, sha2 ? RowInnerHash : RowDigest};
      step_i[Mgf1First]:   {hash_o.recipe, hash_o.result} = {HashMgf1First, RowDigest};
      step_i[Mgf1Second]:  {hash_o.recipe, hash_o.result} = {HashMgf1Second, RowDigest + 8'd1};
      step_i[ForsKey]:     {hash_o.recipe, hash_o.result} = {HashList, RowRoot};
      step_i[Plain]:       {hash_o.recipe, hash_o.result} = {HashPlain, state_first};
      default:             hash_valid_o = 1'b0;
    endcase
  end

  walk_mode_e mode;
  always_comb begin
    mode = step_i[TopTree] ? WalkWhole : top_layer ? WalkReveal : WalkPath;
    if (!Config.signing || step_i[Resume]) mode = WalkResume;
  end

  assign walk_valid_o = step_i[TopTree] || step_i[Path] || step_i[Resume];
  assign walk_o = '{
          mode: mode,
          fors: fors_i,
          twins: has_twins(Config) && fors_i && step_i[Path],
          verifying: verifying,
          height: fors_i ? params_i.a : params_i.h_prime,
          target: fors_i ? fors_leaf_i : 31'(leaf_i),
          key_pair: leaf_i,
          shuffle: shuffle_i,
          stack_row: top_layer ? RowTopStack : RowStack,
          root_row: fors_i ? last_fors_root : op_i.keygen ? RowPkRoot : RowRoot
      };

  row_t path_last;
  assign path_last = walk_o.stack_row + row_t'(walk_o.height) - 1;

  always_comb begin
    emit_o = 1'b1;
    {emit_first_o, emit_last_o} = {2{walk_o.root_row}};
    unique case (1'b1)
      step_i[EmitRandomizer]: {emit_first_o, emit_last_o} = {2{RowRandomizer}};
      step_i[EmitSecrets]:    {emit_first_o, emit_last_o} = fors_i ? {2{TargetRow}} : {ring_head_i, ring_last_i};
      step_i[EmitPath]:       {emit_first_o, emit_last_o} = {walk_o.stack_row, path_last};
      step_i[EmitState]:      {emit_first_o, emit_last_o} = {state_first, state_last};
      step_i[EmitRoot]:       if (op_i.sideload) emit_first_o = RowPkSeed;
      default:                emit_o = 1'b0;
    endcase
  end
  assign emit_final_o = step_i[EmitRoot] || step_i[EmitState] || step_i[Unit] || step_i[EmitPath] && top_layer;

  logic unused_inputs;
  assign unused_inputs = ^{params_i, step_i, op_i, sponge_i};
endmodule
