// The defaults of gibbon_top's parameters. `gibbon export` writes this file for the chosen configuration.
package gibbon_config_pkg;
  localparam int unsigned KeccakLanes = 1;
  localparam int unsigned KeccakRounds = 3;
  localparam int unsigned Sha2Lanes = 2;
  localparam int unsigned MaxN = 32;
  localparam bit Engine = 1;
  localparam bit HashUnit = 1;
  localparam bit PlainHash = 1;
endpackage
