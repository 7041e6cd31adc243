// Generated from rtl/bus/gibbon.rdl by `make registers`. Do not edit.
package gibbon_codes_pkg;
  typedef enum logic [2:0] {
    CommandNone = 3'h0,
    CommandLoadKey = 3'h1,
    CommandKeygen = 3'h2,
    CommandSign = 3'h3,
    CommandSignDeterministic = 3'h4,
    CommandVerify = 3'h5,
    CommandAbort = 3'h6,
    CommandZeroize = 3'h7
  } command_e;
  typedef enum logic [2:0] {
    FailureNone = 3'h0,
    FailureRange = 3'h1,
    FailureUnsupported = 3'h2,
    FailureNoKey = 3'h3,
    FailureKeyRoot = 3'h4,
    FailureFraming = 3'h5,
    FailureAborted = 3'h6
  } failure_e;
  typedef enum logic [2:0] {
    RefusalNone = 3'h0,
    RefusalCommand = 3'h1,
    RefusalBusy = 3'h2,
    RefusalIdle = 3'h3,
    RefusalOverflow = 3'h4,
    RefusalUnderflow = 3'h5
  } refusal_e;
  typedef enum logic [30:0] {
    VerdictValid = 31'h6c93a5d2
  } verdict_e;
endpackage
