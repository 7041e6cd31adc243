// One round of Keccak-f[1600] (FIPS 202, section 3.3). Combinational.
module gibbon_keccak_round
  import gibbon_keccak_pkg::*;
(
    input  logic [63:0] state_i[Words],
    input  logic [63:0] constant_i,
    output logic [63:0] state_o[Words]
);
  logic [63:0] moved[Words];

  gibbon_keccak_linear u_linear (
      .state_i,
      .moved_o(moved)
  );

  for (genvar i = 0; i < Words; i++) begin : gen_chi_iota
    localparam int unsigned Row = i - i % 5;
    assign state_o[i] = moved[i] ^ (~moved[Row+(i+1)%5] & moved[Row+(i+2)%5]) ^ (i == 0 ? constant_i : '0);
  end
endmodule
