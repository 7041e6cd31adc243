// Claims about the whole of gibbon_core, for any traffic on any port. The RAMs, the FIFOs and the hashing's data
// path are cut out, and give any value in any cycle. So what is proved holds whatever they store or compute.
module core_proof
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_sequencer_pkg::*;
#(
    parameter string Claim = "secrets"
) (
    input logic clk_i,
    input logic request_i, write_i, in_valid_i, out_ready_i, sideload_valid_i, entropy_valid_i, escalate_i,
    input logic [11:0] address_i,
    input logic [31:0] write_data_i, sideload_params_i, sideload_data_i, entropy_data_i,
    input beat_t in_i
);
  localparam logic [11:0] Command = 12'h0c, DataIn = 12'h28, DataTail = 12'h2c, DataOut = 12'h30;

  logic rst_ni, error_o, in_ready_o, out_valid_o, out_last_o, sideload_request_o, entropy_request_o;
  logic alert_o, irq_done_o, irq_error_o;
  logic [31:0] read_data_o, out_data_o;
  logic [6:0] sideload_address_o;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_core u_core (.*);

  `define COPY u_core.gen_single.u_copy
  `define ENGINE `COPY.u_engine
  `define WALKER `ENGINE.gen_engine.u_walker
  `define UNIT `ENGINE.gen_unit.u_unit
  `define HASHING `ENGINE.u_hashing

  logic writing, aborting, zeroizing;
  assign writing = request_i && write_i;
  assign aborting = writing && address_i == Command && write_data_i == 32'(CommandAbort);
  assign zeroizing = writing && address_i == Command && write_data_i == 32'(CommandZeroize);

  // The first two claims are lemmas. Each has a proof of its own, and the claims after it assume it.
  `define LEMMA(holds) if (Claim == "units") assert (holds); else if (Claim != "sequencer") assume (holds);

  // The sequencer is in one step of one command.
  logic well_formed;
  always_comb begin
    well_formed = 1'b0;
    for (int unsigned code = 0; code < 16; code++) well_formed |= `ENGINE.op == decode(u_core.Config, command_e'(code));
    well_formed &= (`ENGINE.step & built_steps(u_core.Config)) != 0 && (`ENGINE.step & `ENGINE.step - 1) == 0;
    if (Claim == "sequencer") assert (well_formed);
    else assume (well_formed);
  end

  // Units work only in their own steps, and on rows that are not the key's. So an abort leaves none at work.
  always_comb begin
    automatic steps_t step = `ENGINE.step;
    automatic op_t op = `ENGINE.op;
    automatic logic working = !step[Idle] && !step[Check];
    automatic logic prf_job = `UNIT.job_q.operation == UnitChain && `UNIT.job_q.adrs_type inside {WotsPrf, ForsPrf};
    if (!`ENGINE.clear) begin
      `LEMMA(`WALKER.ring_head_o > RowRoot && `WALKER.issue_q > RowRoot && `WALKER.leaf_last_q > RowRoot)
      `LEMMA(!`UNIT.open_o || step[Unit] && !`ENGINE.launch)
      `LEMMA(!`UNIT.waiting_q || `UNIT.open_o && `UNIT.job_q.first < 240 && (op.uses_key || !prf_job))
      `LEMMA(!(`ENGINE.loading_rows || `ENGINE.loading_signature) ||
             working && (makes_key(op) || `ENGINE.load_row > RowPkRoot))
      `LEMMA(!`ENGINE.emitter_busy || (`ENGINE.emit || step[Unit]) && `ENGINE.u_emitter.row_q > RowSkPrf)
      `LEMMA(!`ENGINE.walker_busy || `ENGINE.walk_valid)
      `LEMMA(!(`WALKER.u_leaves.offered_q || `WALKER.u_leaves.skipped_q) || `WALKER.u_leaves.busy_o)
      `LEMMA(!`ENGINE.position_busy || step[Preview] || step[Locate] || step[Ascend] || step[Climb] || step[NextFors])
      `LEMMA(!`ENGINE.verdict_busy || step[CheckKey] || step[Judge])
      `LEMMA(!`ENGINE.step_hash_q || `ENGINE.step_hash_valid)
    end
  end

  // No read path returns a secret seed. Of all that reads the RAM, only the one-way hashes can get one.
  if (Claim == "secrets") begin : gen_secrets
    logic secret_q;
    always_ff @(posedge clk_i) secret_q <= `ENGINE.u_scratch.read.row <= RowSkPrf;

    always_comb begin
      if (rst_ni && !`ENGINE.clear && secret_q) begin
        assert (!`ENGINE.out_valid_o && !`HASHING.load_seed_i && !`ENGINE.gen_engine.u_verdict.granted_i);
        assert (!`ENGINE.gen_engine.u_position.granted_i && !`ENGINE.gen_engine.u_walker.digit_granted_i);
        assert (!(`ENGINE.step[Plain] && (`HASHING.hash_granted_i || `HASHING.feed_granted_i || `HASHING.chain_taken)));
      end
      if (rst_ni) begin
        assert (`ENGINE.out_valid_o || `ENGINE.out_data_o == 0);
        assert (!(`ENGINE.clear && `ENGINE.out_valid_o));
        if (request_i && address_i inside {DataIn, DataTail}) assert (read_data_o == 0);
        if (request_i && address_i == DataOut && `COPY.output_state_i.level == 0) assert (read_data_o == 0);
      end
    end
  end

  // A sealed key stays until it is zeroized. No input overwrites it, the hash unit gives no PRF, and it signs only with
  // the entropy port's randomness and the engine's own digest.
  if (Claim == "sealed") begin : gen_sealed
    logic sealed_q, ending_q;

    always_ff @(posedge clk_i) begin
      ending_q <= rst_ni && (zeroizing || alert_o || ending_q && `ENGINE.step[Wipe]);
      sealed_q <= rst_ni && `ENGINE.key_o.sealed && !ending_q;
    end

    always_comb begin
      if (rst_ni && sealed_q) assert (`ENGINE.key_o.sealed);
      if (`ENGINE.key_o.sealed) assert (`ENGINE.key_o.valid);
      if (`ENGINE.op.seal) assert (`ENGINE.clear || `ENGINE.step[Idle] || `ENGINE.step[Check]);
      if (`ENGINE.op.seal && `ENGINE.step[Stop] && `ENGINE.done_o) assert (`ENGINE.key_o.valid);
      if (`ENGINE.step[Unit]) assert (!`ENGINE.op.sign);
      if (rst_ni && `ENGINE.key_o.sealed && !`ENGINE.clear) begin
        assert (!(`ENGINE.unit_chain_valid && `ENGINE.unit_operand <= RowSkPrf));
        assert (!(`ENGINE.load_write && `ENGINE.load_row <= RowPkRoot));
        if (!`ENGINE.step[Idle] && !`ENGINE.step[Check]) begin
          assert (!makes_key(`ENGINE.op) && !(`ENGINE.op.unit && `ENGINE.op.uses_key));
          if (`ENGINE.op.sign) assert (`ENGINE.op.from_entropy && !`ENGINE.op.from_digest && !`ENGINE.op.deterministic);
        end
      end
    end
  end

  // From any state, ABORT is idle after two cycles, and ZEROIZE once it has zeroed each row of the RAM. A ZEROIZE
  // in a wipe's last cycle gets a wipe of its own.
  if (Claim == "finishes") begin : gen_finishes
    logic aborted_q, stopped_q, wiping_q, starting_q, wiped_q, last_row;
    row_t row_q;
    assign last_row = wiping_q && !starting_q && &row_q;

    always_ff @(posedge clk_i) begin
      aborted_q  <= rst_ni && aborting && !wiping_q;
      stopped_q  <= rst_ni && aborted_q && `COPY.command == CommandNone;
      wiping_q   <= !rst_ni || zeroizing || wiping_q && !last_row;
      starting_q <= !rst_ni || zeroizing && !wiping_q;
      wiped_q    <= rst_ni && last_row && !zeroizing;
      row_q      <= rst_ni && wiping_q && !starting_q ? row_q + 1 : '0;
    end

    always_comb begin
      assume (!escalate_i);
      if (rst_ni) begin
        assert (wiping_q == `ENGINE.step[Wipe]);
        if (stopped_q || wiped_q) assert (!`ENGINE.busy_o);
        if (wiped_q) assert (!`ENGINE.key_o.valid && !`ENGINE.key_o.sealed);
        if (wiping_q && !starting_q) assert (`ENGINE.u_scratch.write_all && `ENGINE.u_scratch.write_row == row_q);
      end
    end
  end
endmodule
