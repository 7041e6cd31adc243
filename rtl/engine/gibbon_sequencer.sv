// The order of steps in each operation; key generation, signing and verification are Algorithms 18 to 20. A step
// starts its unit in its first cycle, and ends when every unit is quiet. gibbon_steps says what each does.
module gibbon_sequencer
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_sequencer_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic     alert_i,    // Holds the wipe.
    input  command_e command_i,  // While busy, only abort or zeroize.
    output logic     done_o,
    output failure_e failure_o,  // For one cycle, like done_o.

    input logic in_range_i,
    input logic supported_i,
    input logic key_valid_i,
    input logic sealed_i,
    input logic in_shares_i,  // The key or the state that is to come.
    input logic keccak_prf_i,
    input logic sha2_i,
    input logic wide_i,
    input logic at_top_i,
    input logic last_fors_i,
    input logic root_matches_i,
    input logic misframed_i,
    input logic cut_short_i,  // The input has ended inside a signature or a block.
    input logic silent_i,     // The key manager or the entropy port does not answer.
    input logic quiet_i,

    output op_t    op_o,      // The latest command.
    output steps_t step_o,
    output logic   launch_o,  // The step's first cycle.
    output logic   fors_o
);
  localparam steps_t Built = built_steps(Config);

  logic making_key, built, masking, step_done;
  assign making_key = makes_key(op_o);
  assign built = making_key || op_o.seal || op_o.sign || op_o.verify || op_o.unit || op_o.plain;
  assign masking = Config.masked && (making_key || op_o.uses_key || in_shares_i);
  assign step_done = !launch_o && quiet_i;

  // KEY.SEALED: whoever chooses addrnd, a digest or a hash-unit job chooses which one-time secrets are revealed.
  logic unfit_for_sealed;
  assign unfit_for_sealed = making_key || op_o.uses_key && !op_o.seal && !op_o.from_entropy;

  step_e next, begin_work, prepare, with_digest, with_tree;
  assign prepare = keccak_prf_i ? PrfSeed : sha2_i ? Midstate256 : Seed;
  assign with_digest = op_o.sign ? Preview : Locate;
  assign with_tree = op_o.sign ? Path : Resume;

  always_comb begin
    begin_work = in_shares_i ? LoadShare0 : Load;
    if (op_o.deterministic) begin_work = prepare;
    if (op_o.unit && op_o.uses_key) begin_work = Scrub;
    if (op_o.plain) begin_work = sha2_i ? LoadWhole : Plain;
  end

  always_comb begin
    unique case (1'b1)
      step_o[Check]:          next = op_o.seal ? Stop : masking || Config.shuffle && op_o.sign ? Reseed : begin_work;
      step_o[Reseed]:         next = masking ? Mask : begin_work;
      step_o[Mask]:           next = begin_work;
      step_o[LoadShare0]:     next = LoadShare1;
      step_o[LoadShare1]:     next = Load;
      step_o[Load]: begin
        next = op_o.load_key ? Stop : op_o.unit ? Scrub : op_o.from_digest ? LoadWhole : prepare;
      end
      step_o[LoadWhole]:      next = op_o.plain ? Plain : prepare;
      step_o[Scrub]:          next = prepare;
      step_o[PrfSeed]:        next = Midstate256;
      step_o[Midstate256]:    next = wide_i ? Midstate512 : Seed;
      step_o[Midstate512]:    next = Seed;
      step_o[Seed]: begin
        next = op_o.sign ? Randomize : op_o.verify ? Digest : op_o.keygen ? TopTree : Unit;
        if (op_o.from_digest) next = with_digest;
      end
      step_o[Randomize]:      next = sha2_i ? HmacOuter : Digest;
      step_o[HmacOuter]:      next = Digest;
      step_o[Digest]:         next = sha2_i ? Mgf1First : with_digest;
      step_o[Mgf1First]:      next = wide_i ? with_digest : Mgf1Second;
      step_o[Mgf1Second]:     next = with_digest;
      step_o[Preview]:        next = at_top_i ? TopTree : Ascend;
      step_o[Ascend]:         next = at_top_i ? TopTree : Ascend;
      step_o[TopTree]:        next = op_o.sign ? CheckKey : EmitRoot;
      step_o[CheckKey]:       next = EmitRandomizer;
      step_o[EmitRandomizer]: next = Locate;
      step_o[Locate]:         next = NextFors;
      step_o[NextFors]:       next = with_tree;
      step_o[Path]:           next = EmitSecrets;
      step_o[EmitSecrets]:    next = EmitPath;
      step_o[EmitPath]:       next = at_top_i && !fors_o ? Stop : Resume;
      step_o[Resume]:         next = fors_o ? (last_fors_i ? ForsKey : NextFors) : (at_top_i ? Drain : Climb);
      step_o[ForsKey]:        next = with_tree;
      step_o[Climb]:          next = with_tree;
      step_o[Drain]:          next = Judge;
      step_o[Judge]:          next = EmitRoot;
      step_o[Plain]:          next = EmitState;
      step_o[Wipe]:           next = Idle;
      step_o[Stop]:           next = Idle;
      default:                next = Stop;
    endcase
  end

  logic running;
  assign running = !(step_o[Wipe] || step_o[Idle] || step_o[Stop]);

  always_comb begin
    failure_o = FailureNone;
    if (step_done) begin
      unique case (1'b1)
        step_o[Check]: begin
          if (!built) failure_o = FailureUnsupported;
          else if (sealed_i && unfit_for_sealed) failure_o = FailureSealed;
          else if (op_o.uses_key && !key_valid_i || op_o.sideload && !in_range_i) failure_o = FailureNoKey;
          else if (!in_range_i) failure_o = FailureRange;
          else if (!supported_i) failure_o = FailureUnsupported;
        end
        step_o[Load], step_o[LoadWhole], step_o[Unit], step_o[Drain]: if (misframed_i) failure_o = FailureFraming;
        step_o[CheckKey]: if (!root_matches_i) failure_o = FailureKeyRoot;
        default:          ;
      endcase
    end
    if (cut_short_i) failure_o = FailureFraming;
    if (silent_i) failure_o = op_o.sideload && !step_o[Reseed] ? FailureNoKey : FailureNoEntropy;
    if (command_i != CommandNone) failure_o = FailureAborted;
    if (!running) failure_o = FailureNone;
    if (alert_i) failure_o = FailureFault;
  end

  // Success is reported as the engine turns idle. The wipe after reset is nobody's command.
  logic succeeded_q;
  assign done_o = succeeded_q && !alert_i && (step_o[Stop] || step_o[Wipe] && step_done);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      op_o        <= '0;
      step_o      <= only(Wipe);
      launch_o    <= 1'b1;
      fors_o      <= 1'b0;
      succeeded_q <= 1'b0;
    end else begin
      launch_o <= 1'b0;
      if (alert_i) begin
        step_o <= only(Wipe);
      end else if (step_o[Wipe] && command_i == CommandZeroize) begin
        succeeded_q <= 1'b1;  // Nothing cuts a wipe short. A zeroize that meets one is served by it.
      end else if (!step_o[Wipe] && command_i != CommandNone) begin
        op_o        <= decode(Config, command_i);
        step_o      <= only(command_i == CommandZeroize ? Wipe : command_i == CommandAbort ? Stop : Check);
        launch_o    <= 1'b1;
        succeeded_q <= command_i != CommandAbort;
      end else if (failure_o != FailureNone) begin
        step_o      <= only(Stop);
        succeeded_q <= 1'b0;
      end else if (step_o[Stop] || step_done && !step_o[Idle]) begin
        step_o   <= only(next) & Built;
        launch_o <= 1'b1;
      end

      if (step_o[NextFors]) fors_o <= 1'b1;
      else if (step_o[ForsKey] || step_o[Check]) fors_o <= 1'b0;
    end
  end
endmodule
