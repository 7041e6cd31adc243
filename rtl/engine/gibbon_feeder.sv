// Runs every hash that is not a chain. It asks the scheduler for lane 0, then follows the hash's recipe and sends
// its pieces, up to eight bytes a cycle, from the RAM or the input stream through the packer and the padder.
module gibbon_feeder
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_recipe_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input logic         sha2_i,
    input logic         wide_i,
    input n8_t          n8_i,
    input subtree_t     subtree_i,
    input ingredients_t ingredients_i,

    input  logic  valid_i,
    input  hash_t hash_i,  // Steady until it is fed.
    output logic  fed_o,   // The lane has all of the input; the result is still to come.
    output logic  torn_o,  // A plain hash's input ends inside a word.

    output logic job_valid_o,
    output job_t job_o,
    output row_t operand_row_o,
    input  logic job_starting_i,  // Its operand is here, and a lane may take it.
    input  logic job_taken_i,

    output read_t       read_o,
    input  logic        granted_i,
    input  logic [63:0] double_word_i,

    input  logic  message_valid_i,
    input  beat_t message_i,
    output logic  message_ready_o,

    output logic  second_o,
    output logic  feed_valid_o,
    output feed_t feed_o,
    input  logic  feed_ready_i
);
  localparam row_map_t Map = row_map(Config);

  typedef enum logic [1:0] {
    Idle,
    Second,  // The lane loads a second row whole.
    Pieces,
    Fill     // The padder finishes.
  } phase_e;

  phase_e phase_q, phase_d;
  piece_t piece_q, piece_d;
  logic [2:0] step_q, step_d;
  logic [3:0] word_q, word_d;
  logic past_first_q;  // The rows alone do not say so: a pair may name one row twice.

  // ---- The job ----

  logic pair, node, midstate, plain, secret, wide;
  assign pair = hash_i.recipe == HashPair;
  assign node = pair || hash_i.recipe == HashList;
  assign midstate = sha2_i && hash_i.recipe inside {HashMidstate256, HashMidstate512};
  assign plain = Config.plain_hash && hash_i.recipe == HashPlain;
  assign secret = hash_i.recipe == HashRandomizer;
  assign wide = wide_i && hash_i.recipe != HashMidstate256;

  assign job_valid_o = valid_i && phase_q == Idle;
  assign job_o = '{
          kind: pair ? JobPair : node ? JobList : midstate ? JobMidstate : plain ? JobPlain : JobMessage,
          wide: wide,
          secret: secret,
          reversed: hash_i.reversed,
          adrs: hash_i.adrs,
          steps: '0,
          result: hash_i.result
      };
  assign operand_row_o = !sha2_i ? hash_i.first : wide ? RowMidstate512 : RowMidstate256;
  assign second_o = phase_q == Second && granted_i;

  // ---- The present word of the present piece ----

  logic [191:0] adrs;
  logic [63:0] data;
  logic [3:0] bytes;
  logic present, piece_end, input_end, value_end, in_value, packed_ready, sent;

  assign adrs = {compressed_adrs(subtree_i, hash_i.adrs), 16'b0};
  assign value_end = word_q == 4'(n8_i) - 1;
  assign in_value = word_q < 4'(n8_i);

  always_comb begin
    {present, data, bytes, piece_end, input_end} = {granted_i, double_word_i, 4'd8, value_end, 1'b0};
    unique case (piece_q.source)
      InnerHash: piece_end = word_q == (wide ? 7 : 3);
      SeedBlock, InnerKey, OuterKey: begin
        if (!in_value) data = '0;
        if (piece_q.source != SeedBlock) data ^= {8{piece_q.source == InnerKey ? 8'h36 : 8'h5c}};
        piece_end = word_q == (wide ? 15 : 7);
        input_end = piece_end && piece_q.source == SeedBlock;
      end
      Address: begin
        data = swap64(word_q[1] ? adrs[63:0] : word_q[0] ? adrs[127:64] : adrs[191:128]);
        {present, bytes, piece_end} = {1'b1, word_q[1] ? 4'd6 : 4'd8, word_q[1]};
      end
      Nodes: piece_end = value_end && (pair ? past_first_q : piece_q.row == hash_i.last);
      Message: begin
        bytes = message_i.bytes[2] ? 4 : 4'(message_i.bytes);
        data = '0;
        for (int unsigned i = 0; i < 4; i++) if (4'(i) < bytes) data[8*i+:8] = message_i.data[8*i+:8];
        {present, piece_end} = {message_valid_i, message_i.last};
      end
      Counter: {present, data, bytes, piece_end} = {1'b1, 64'(hash_i.recipe == HashMgf1Second) << 24, 4'd4, 1'b1};
      Padding: begin
        {present, piece_end, input_end} = '1;
        {data, bytes} = plain ? '0 : {sha2_i ? 64'h80 : 64'(gibbon_xof_pkg::suffix(xof_of(Config))), 4'd1};
      end
      default: ;
    endcase
  end

  assign sent = phase_q == Pieces && present && packed_ready;
  assign message_ready_o = phase_q == Pieces && piece_q.source == Message && packed_ready;
  assign fed_o = sha2_i ? feed_valid_o && feed_ready_i && feed_o.last : sent && input_end || second_o;

  // ---- The next ----

  // Only a Keccak lane can take a pair's nodes in either order.
  row_t first, last;
  assign {first, last} = sha2_i && hash_i.reversed ? {hash_i.last, hash_i.first} : {hash_i.first, hash_i.last};

  function automatic row_t after(row_t row);
    return pair ? last : next_row(Map, row);
  endfunction

  always_comb begin
    {phase_d, piece_d, step_d, word_d} = {phase_q, piece_q, step_q, word_q};

    if (phase_q == Idle || sent && piece_end) begin
      word_d = '0;
      if (phase_q != Idle) step_d = step_q + 1;
      else if (sha2_i || !node) step_d = 3'(Config.masked && secret);  // A masked lane takes SK.prf by itself.
      else step_d = !pair && hash_i.first == hash_i.last ? 2 : 1;
      piece_d = piece(hash_i.recipe, step_d, sha2_i, ingredients_i);
      if (piece_d.source == Nodes) piece_d.row = sha2_i ? first : after(first);
    end else if (sent && piece_q.source == Nodes && value_end) begin
      word_d = '0;
      piece_d.row = after(piece_q.row);
    end else if (sent) begin
      word_d = word_q + 1;
    end

    if (job_starting_i) phase_d = (sha2_i ? wide && (node || plain) : pair) ? Second : Pieces;
    if (second_o) phase_d = sha2_i ? Pieces : Idle;
  end

  always_comb begin
    read_o.valid = phase_d == Second ||
        phase_d == Pieces && piece_d.source inside {Value, InnerHash, SeedBlock, InnerKey, OuterKey, Nodes};
    read_o.row = piece_d.row | row_t'(piece_d.source == InnerHash && word_d[2]);
    read_o.offset = {word_d[1:0], 6'b0};
    if (phase_d == Second && sha2_i) read_o.row = RowMidstate512 + 1;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) phase_q <= Idle;
    else if (fed_o || clear_i || job_starting_i && !job_taken_i) phase_q <= Idle;
    else phase_q <= sent && input_end ? Fill : phase_d;
  end

  always_ff @(posedge clk_i) begin
    {piece_q, step_q, word_q} <= {piece_d, step_d, word_d};
    past_first_q <= phase_q != Idle && piece_q.source == Nodes && (past_first_q || sent && value_end);
  end

  // ---- Packing and padding ----

  logic packed_valid;
  feed_t packed_word;
  logic [2:0] carried;
  assign torn_o = plain && fed_o && carried != 0;

  gibbon_packer u_packer (
      .clk_i,
      .clear_i,
      .valid_i  (phase_q == Pieces && present),
      .data_i   (data),
      .bytes_i  (bytes),
      .last_i   (input_end),
      .valid_o  (packed_valid),
      .word_o   (packed_word),
      .carried_o(carried),
      .ready_i  (packed_ready)
  );

  if (Config.sha2_lanes > 0) begin : gen_padder
    gibbon_sha2_padder u_padder (
        .clk_i,
        .clear_i,
        .start_i         (job_taken_i),
        .after_midstate_i(node),
        .enable_i        (sha2_i && !midstate && !plain),
        .wide_i          (wide),
        .valid_i         (packed_valid),
        .word_i          (packed_word),
        .bytes_i         (carried),
        .ready_o         (packed_ready),
        .valid_o         (feed_valid_o),
        .word_o          (feed_o),
        .ready_i         (feed_ready_i)
    );
  end else begin : gen_no_padder
    assign {feed_valid_o, feed_o, packed_ready} = {packed_valid, packed_word, feed_ready_i};
  end
endmodule
