// The steps of the operations, and what commands have in common.
package gibbon_sequencer_pkg;
  import gibbon_codes_pkg::*;

  typedef enum logic [5:0] {
    Wipe,
    Idle,
    Stop,         // Clears what an operation leaves behind.
    Check,        // The parameter set and the key.
    Load,         // Key, public key and R, or addrnd.
    LoadWhole,    // Rows of 32 bytes: a digest, or SHA-2's state.
    Scrub,        // Firmware never sees what an earlier operation left in the slots.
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

  function automatic logic signs(command_e op);
    return op inside {CommandSign, CommandSignDeterministic, CommandSignDigest};
  endfunction

  function automatic logic verifies(command_e op);
    return op inside {CommandVerify, CommandVerifyDigest};
  endfunction

  function automatic logic takes_digest(command_e op);
    return op inside {CommandSignDigest, CommandVerifyDigest};
  endfunction

  function automatic logic opens_unit(command_e op);
    return op inside {CommandOpenUnit, CommandOpenUnitPublic};
  endfunction

  function automatic logic uses_key(command_e op);
    return signs(op) || op == CommandOpenUnit;
  endfunction
endpackage
