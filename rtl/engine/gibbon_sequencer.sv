// The order of steps in each operation; key generation, signing and verification are Algorithms 18 to 20. A step
// starts its unit in its first cycle, and ends when every unit and lane is quiet. gibbon_steps says what each does.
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

    input  command_e command_i,  // While busy, only abort or zeroize.
    output logic     done_o,
    output failure_e failure_o,  // For one cycle, like done_o.

    input logic in_range_i,
    input logic supported_i,
    input logic key_valid_i,
    input logic sha2_i,
    input logic wide_i,
    input logic at_top_i,
    input logic last_fors_i,
    input logic root_matches_i,
    input logic misframed_i,
    input logic cut_short_i,  // The input has ended inside a signature or a block.
    input logic quiet_i,

    output command_e op_o,      // The latest command.
    output step_e    step_o,
    output logic     launch_o,  // The step's first cycle.
    output logic     fors_o
);
  logic signing, verifying, generating, from_digest, unit, plain, level_built, step_done;
  assign signing = engine_signs(Config) && signs(op_o);
  assign verifying = Config.engine && verifies(op_o);
  assign generating = engine_signs(Config) && op_o == CommandKeygen;
  assign from_digest = Config.engine && takes_digest(op_o);
  assign unit = Config.hash_unit && opens_unit(op_o) && (Config.signing || !uses_key(op_o));
  assign plain = Config.plain_hash && op_o == CommandHash;
  assign level_built = signing || verifying || generating || unit || plain ||
      op_o == CommandLoadKey && holds_key(Config);
  assign step_done = !launch_o && quiet_i;

  step_e next, prepare, with_digest, with_tree;
  assign prepare = sha2_i ? Midstate256 : Seed;
  assign with_digest = signing ? Preview : Locate;
  assign with_tree = signing ? Path : Resume;

  always_comb begin
    unique case (step_o)
      Check: begin
        next = op_o == CommandSignDeterministic ? prepare : op_o == CommandOpenUnit ? Scrub : Load;
        if (plain) next = sha2_i ? LoadWhole : Plain;
      end
      Load:           next = op_o == CommandLoadKey ? Stop : unit ? Scrub : from_digest ? LoadWhole : prepare;
      LoadWhole:      next = plain ? Plain : prepare;
      Scrub:          next = prepare;
      Midstate256:    next = wide_i ? Midstate512 : Seed;
      Midstate512:    next = Seed;
      Seed: begin
        next = signing ? Randomize : verifying ? Digest : generating ? TopTree : Unit;
        if (from_digest) next = with_digest;
      end
      Randomize:      next = sha2_i ? HmacOuter : Digest;
      HmacOuter:      next = Digest;
      Digest:         next = sha2_i ? Mgf1First : with_digest;
      Mgf1First:      next = wide_i ? with_digest : Mgf1Second;
      Mgf1Second:     next = with_digest;
      Preview:        next = at_top_i ? TopTree : Ascend;
      Ascend:         next = at_top_i ? TopTree : Ascend;
      TopTree:        next = signing ? CheckKey : EmitRoot;
      CheckKey:       next = EmitRandomizer;
      EmitRandomizer: next = Locate;
      Locate:         next = NextFors;
      NextFors:       next = with_tree;
      Path:           next = EmitSecrets;
      EmitSecrets:    next = EmitPath;
      EmitPath:       next = at_top_i && !fors_o ? Stop : Resume;
      Resume:         next = fors_o ? (last_fors_i ? ForsKey : NextFors) : (at_top_i ? Drain : Climb);
      ForsKey:        next = with_tree;
      Climb:          next = with_tree;
      Drain:          next = Judge;
      Judge:          next = EmitRoot;
      Plain:          next = EmitState;
      Wipe, Stop:     next = Idle;
      default:        next = Stop;
    endcase
  end

  logic running;
  assign running = !(step_o inside {Wipe, Idle, Stop});

  always_comb begin
    failure_o = FailureNone;
    if (step_done) begin
      unique case (step_o)
        Check: begin
          if (!level_built) failure_o = FailureUnsupported;
          else if (uses_key(op_o) && !key_valid_i) failure_o = FailureNoKey;
          else if (!in_range_i) failure_o = FailureRange;
          else if (!supported_i) failure_o = FailureUnsupported;
        end
        Load, LoadWhole, Unit, Drain: if (misframed_i) failure_o = FailureFraming;
        CheckKey: if (!root_matches_i) failure_o = FailureKeyRoot;
        default: ;
      endcase
    end
    if (cut_short_i) failure_o = FailureFraming;
    if (command_i != CommandNone) failure_o = FailureAborted;
    if (!running) failure_o = FailureNone;
  end

  // Success is reported as the engine turns idle. The wipe after reset is nobody's command.
  logic succeeded_q;
  assign done_o = succeeded_q && (step_o == Stop || step_o == Wipe && step_done);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      op_o        <= CommandNone;
      step_o      <= Wipe;
      launch_o    <= 1'b1;
      fors_o      <= 1'b0;
      succeeded_q <= 1'b0;
    end else begin
      launch_o <= 1'b0;
      // Nothing cuts a wipe short. A zeroize that meets one is served by it.
      if (step_o == Wipe && command_i == CommandZeroize) begin
        succeeded_q <= 1'b1;
      end else if (step_o != Wipe && command_i != CommandNone) begin
        op_o        <= command_i;
        step_o      <= command_i == CommandZeroize ? Wipe : command_i == CommandAbort ? Stop : Check;
        launch_o    <= 1'b1;
        succeeded_q <= command_i != CommandAbort;
      end else if (failure_o != FailureNone) begin
        step_o      <= Stop;
        succeeded_q <= 1'b0;
      end else if (step_o == Stop || step_done && step_o != Idle) begin
        step_o   <= next;
        launch_o <= 1'b1;
      end

      if (step_o == NextFors) fors_o <= 1'b1;
      else if (step_o inside {ForsKey, Check}) fors_o <= 1'b0;
    end
  end
endmodule
