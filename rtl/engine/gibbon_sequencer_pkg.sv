// The steps of the operations, and what each command asks for.
package gibbon_sequencer_pkg;
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;

  typedef enum logic [5:0] {
    Wipe,
    Idle,
    Stop,         // Clears what an operation leaves behind.
    Check,        // The parameter set and the key.
    Reseed,       // The generators of masks and order.
    Mask,         // The lane draws its masks.
    LoadShare0,   // Of SK.seed and SK.prf.
    LoadShare1,
    Load,         // Key, public key and R, or addrnd.
    LoadWhole,    // Rows of 32 bytes: a digest, or SHA-2's state.
    Scrub,        // Firmware never sees what an earlier operation left in the slots.
    PrfSeed,      // Gives the masked lane PK.seed, for a SHA2 set.
    Midstate256,
    Midstate512,
    Seed,         // Gives the lanes PK.seed or its midstate.
    Randomize,    // PRF_msg: the first pass over the message.
    HmacOuter,
    Digest,       // H_msg
    Mgf1First,
    Mgf1Second,
    Preview,      // Signing finds the top tree's leaf,
    Ascend,
    TopTree,      // builds that tree,
    CheckKey,     // and compares its root with PK.root, before anything is emitted.
    EmitRandomizer,
    Locate,
    NextFors,     // This and the four after it deal with one FORS tree; those four also with one layer.
    Path,
    EmitSecrets,
    EmitPath,
    Resume,
    ForsKey,      // T of the k roots.
    Climb,
    Drain,        // Waits for the signature's end.
    Judge,
    EmitRoot,
    Unit,         // Firmware's jobs.
    Plain,
    EmitState
  } step_e;

  // One bit for each step. The present step is held so, as decoding it would lie on most of the longest paths.
  typedef logic [EmitState:0] steps_t;

  function automatic steps_t only(step_e step);
    return steps_t'(1) << step;
  endfunction

  // The steps that a build can reach. The others cost no logic.
  function automatic steps_t built_steps(config_t c);
    for (int unsigned i = 0; i < $bits(steps_t); i++) begin
      case (step_e'(i))
        Wipe, Idle, Stop, Check, Load, LoadWhole, Seed: built_steps[i] = 1'b1;
        Reseed: built_steps[i] = c.masked || c.shuffle;
        Mask, LoadShare0, LoadShare1: built_steps[i] = c.masked;
        PrfSeed: built_steps[i] = has_keccak_prf(c);
        Midstate256: built_steps[i] = c.sha2_lanes > 0;
        Midstate512: built_steps[i] = has_sha512(c);
        Mgf1First, Mgf1Second: built_steps[i] = c.engine && c.sha2_lanes > 0;
        HmacOuter: built_steps[i] = engine_signs(c) && c.sha2_lanes > 0 && !c.masked;
        Randomize, Preview, Ascend, TopTree, CheckKey, EmitRandomizer, Path, EmitSecrets, EmitPath:
        built_steps[i] = engine_signs(c);
        Scrub, Unit: built_steps[i] = c.hash_unit;
        Plain, EmitState: built_steps[i] = c.plain_hash;
        default: built_steps[i] = c.engine;
      endcase
    end
  endfunction

  // A command, taken apart. One that the build lacks is none of the first seven.
  typedef struct packed {
    logic load_key;
    logic seal;
    logic keygen;
    logic sign;
    logic verify;
    logic unit;
    logic plain;
    logic uses_key;       // The loaded key, with its parameter set.
    logic deterministic;
    logic from_digest;
    logic from_entropy;   // addrnd
    logic sideload;       // A kind of keygen.
  } op_t;

  function automatic logic makes_key(op_t op);
    return op.load_key || op.keygen;
  endfunction

  function automatic op_t decode(config_t c, command_e command);
    op_t op;
    op.load_key = holds_key(c) && command == CommandLoadKey;
    op.seal = engine_signs(c) && command == CommandSeal;
    op.keygen = engine_signs(c) && command inside {CommandKeygen, CommandSideload};
    op.sign = engine_signs(c) &&
        command inside {CommandSign, CommandSignDeterministic, CommandSignDigest, CommandSignEntropy};
    op.verify = c.engine && command inside {CommandVerify, CommandVerifyDigest};
    op.unit = c.hash_unit && (command == CommandOpenUnitPublic || c.signing && command == CommandOpenUnit);
    op.plain = c.plain_hash && command == CommandHash;
    op.uses_key = op.seal || op.sign || op.unit && command == CommandOpenUnit;
    op.deterministic = op.sign && command == CommandSignDeterministic;
    op.from_digest = op.sign && command == CommandSignDigest || op.verify && command == CommandVerifyDigest;
    op.from_entropy = op.sign && command == CommandSignEntropy;
    op.sideload = op.keygen && command == CommandSideload;
    return op;
  endfunction
endpackage
