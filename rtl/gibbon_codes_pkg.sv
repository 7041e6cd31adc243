// Generated from rtl/bus/gibbon.rdl by `make registers`. Do not edit.
package gibbon_codes_pkg;
  typedef enum logic [2:0] {
    XofShake256 = 3'h0,
    XofTurboshake256 = 3'h3,
    XofAsconXof = 3'h4,
    XofAsconXofa = 3'h5,
    XofAsconXof128 = 3'h6
  } xof_e;
  typedef enum logic [3:0] {
    CommandNone = 4'h0,
    CommandLoadKey = 4'h1,
    CommandKeygen = 4'h2,
    CommandSign = 4'h3,
    CommandSignDeterministic = 4'h4,
    CommandVerify = 4'h5,
    CommandAbort = 4'h6,
    CommandZeroize = 4'h7,
    CommandSignDigest = 4'h8,
    CommandVerifyDigest = 4'h9,
    CommandOpenUnit = 4'ha,
    CommandOpenUnitPublic = 4'hb,
    CommandHash = 4'hc,
    CommandSeal = 4'hd,
    CommandSideload = 4'he,
    CommandSignEntropy = 4'hf
  } command_e;
  typedef enum logic [3:0] {
    FailureNone = 4'h0,
    FailureRange = 4'h1,
    FailureUnsupported = 4'h2,
    FailureNoKey = 4'h3,
    FailureKeyRoot = 4'h4,
    FailureFraming = 4'h5,
    FailureAborted = 4'h6,
    FailureSealed = 4'h7,
    FailureNoEntropy = 4'h8,
    FailureFault = 4'h9
  } failure_e;
  typedef enum logic [2:0] {
    RefusalNone = 3'h0,
    RefusalCommand = 3'h1,
    RefusalBusy = 3'h2,
    RefusalIdle = 3'h3,
    RefusalOverflow = 3'h4,
    RefusalUnderflow = 3'h5,
    RefusalJob = 3'h6
  } refusal_e;
  typedef enum logic [30:0] {
    VerdictValid = 31'h6c93a5d2
  } verdict_e;
  typedef enum logic [1:0] {
    PrimitiveKeccak = 2'h0,
    PrimitiveSha256 = 2'h1,
    PrimitiveSha512 = 2'h2,
    PrimitiveAscon = 2'h3
  } primitive_e;
  typedef enum logic [2:0] {
    UnitChain = 3'h0,
    UnitPair = 3'h1,
    UnitList = 3'h2,
    UnitWrite = 3'h3,
    UnitRead = 3'h4,
    UnitClose = 3'h5
  } unit_e;
endpackage
