// The steps of the engine's operations.
package gibbon_sequencer_pkg;
  typedef enum logic [4:0] {
    Wipe,
    Idle,
    Stop,         // Clears what an operation leaves behind.
    Check,        // The parameter set and the key.
    Load,         // Key, public key and R, or addrnd.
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
    EmitRoot
  } step_e;
endpackage
