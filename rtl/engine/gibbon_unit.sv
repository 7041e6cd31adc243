// The hash-unit level: firmware's jobs take the walker's place. They name slots, which are the RAM's rows past
// those of the keys, so values stay in the RAM from one job to the next.
//
// One job waits here until no lane has yet to write a slot that it names, and until its inputs are read. Then
// firmware may change ADRS and give the next, while this one is still being hashed.
module gibbon_unit
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default,
    localparam int unsigned Lanes = lanes(Config)
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  logic open_i,
    input  logic keyed_i,  // SK.seed may be used.
    output logic open_o,

    input  logic      request_valid_i,
    input  unit_job_t request_i,
    input  adrs_t     adrs_i,  // Its type is the job's.
    output logic      ready_o,
    output logic      refused_o,

    input logic [Lanes-1:0] pending_i,
    input row_t             pending_row_i[Lanes],

    output logic chain_valid_o,
    output job_t chain_o,
    output row_t chain_operand_o,
    input  logic chain_taken_i,

    output logic  hash_valid_o,
    output hash_t hash_o,
    input  logic  hash_fed_i,

    output logic load_o,
    output logic emit_o,
    output row_t row_o,
    input  logic moving_i  // The loader or the emitter is at work.
);
  localparam row_map_t Map = row_map(Config);
  localparam int unsigned Slots = 32'(Map.last) + 1 - 32'(RowSlots);

  function automatic logic is_prf(logic [2:0] adrs_type);
    return adrs_type inside {WotsPrf, ForsPrf};
  endfunction

  // ---- Accepting a job ----

  // A lane counts the hash address in four bits, and FORS has no chains but PRF and F.
  logic [7:0] most_steps;
  logic well_formed;
  assign most_steps = request_i.adrs_type inside {WotsHash, WotsPrf} ? {4'b0, ~adrs_i.hash_or_index[3:0]}
                                                                     : 8'(request_i.adrs_type == ForsPrf);

  always_comb begin
    well_formed = 32'(request_i.first) < Slots && 32'(request_i.second) < Slots && 32'(request_i.result) < Slots &&
        request_i.adrs_type <= ForsPrf;
    case (request_i.operation)
      UnitChain: begin
        if (is_prf(request_i.adrs_type) && !(Config.signing && keyed_i)) well_formed = 0;
        if (request_i.second > most_steps) well_formed = 0;
      end
      UnitList: if (request_i.first > request_i.second) well_formed = 0;
      UnitPair, UnitWrite, UnitRead, UnitClose: ;
      default: well_formed = 0;
    endcase
  end

  unit_job_t job_q;
  logic waiting_q, moving_q, accepted;
  assign ready_o = open_o && !waiting_q;
  assign accepted = request_valid_i && ready_o && well_formed;
  assign refused_o = request_valid_i && !accepted;

  // ---- Issuing it ----

  row_t first, second, result;
  adrs_t adrs;
  logic secret, go, closing, done;
  assign secret = job_q.operation == UnitChain && is_prf(job_q.adrs_type);
  assign first  = job_q.first + RowSlots;
  assign second = job_q.second + RowSlots;
  assign result = job_q.result + RowSlots;

  // The scheduler guards the inputs of H and T. Once those have started, the feeder no longer heeds `go`.
  logic hashes, reads_first;
  assign hashes = job_q.operation inside {UnitChain, UnitPair, UnitList};
  assign reads_first = !secret && !(job_q.operation inside {UnitPair, UnitList});

  always_comb begin
    go = waiting_q && !moving_q;
    for (int unsigned i = 0; i < Lanes; i++) begin
      if (pending_i[i] && (hashes && pending_row_i[i] == result || reads_first && pending_row_i[i] == first)) go = 1'b0;
    end
  end

  always_comb begin
    adrs = adrs_i;
    adrs.adrs_type = adrs_type_e'(job_q.adrs_type);
  end

  assign chain_valid_o = go && job_q.operation == UnitChain;
  assign chain_o = '{kind: JobChain, secret: secret, adrs: adrs, steps: job_q.second[3:0], result: result, default: '0};
  assign chain_operand_o = secret ? RowSkSeed : first;

  assign hash_valid_o = go && job_q.operation inside {UnitPair, UnitList};
  assign hash_o = '{
          recipe: job_q.operation == UnitPair ? HashPair : HashList,
          adrs: adrs,
          first: first,
          last: second,
          reversed: 1'b0,
          result: result
      };

  assign load_o = go && job_q.operation == UnitWrite;
  assign emit_o = go && job_q.operation == UnitRead;
  assign row_o = first;

  assign closing = waiting_q && job_q.operation == UnitClose;
  assign done = chain_taken_i || hash_fed_i || moving_q && !moving_i || closing;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {open_o, waiting_q, moving_q} <= '0;
    end else begin
      open_o    <= !clear_i && (open_i || open_o && !closing);
      waiting_q <= !clear_i && (accepted || waiting_q && !done);
      moving_q  <= !clear_i && (load_o || emit_o || moving_q && moving_i);
    end
  end

  always_ff @(posedge clk_i) if (accepted) job_q <= request_i;
endmodule
