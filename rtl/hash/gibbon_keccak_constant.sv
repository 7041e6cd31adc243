// Iota's constant for one of the rounds that a cycle does. Combinational.
module gibbon_keccak_constant
  import gibbon_keccak_pkg::*;
#(
    parameter  int unsigned RoundsPerCycle = 1,
    parameter  int unsigned Round          = 0,
    localparam int unsigned CycleBits      = $clog2(Rounds / RoundsPerCycle)
) (
    input  logic [CycleBits-1:0] cycle_i,
    output logic [63:0]          constant_o
);
  logic [63:0] constants[2**CycleBits];
  for (genvar c = 0; c < 2 ** CycleBits; c++) begin : gen_constant
    localparam logic [63:0] Constant = round_constant(c * RoundsPerCycle + Round);
    assign constants[c] = Constant;
  end
  assign constant_o = constants[cycle_i];
endmodule
