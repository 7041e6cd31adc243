// The linear steps of a Keccak round: theta, rho and pi (FIPS 202, section 3.2). Combinational.
module gibbon_keccak_linear
  import gibbon_keccak_pkg::*;
(
    input  logic [63:0] state_i[Words],
    output logic [63:0] moved_o[Words]
);
  logic [63:0] parity[5];
  logic [63:0] theta[5];

  function automatic logic [63:0] rotate_left(logic [63:0] word, int unsigned by);
    return word << by | word >> (64 - by);
  endfunction

  for (genvar x = 0; x < 5; x++) begin : gen_theta
    assign parity[x] = state_i[x] ^ state_i[x+5] ^ state_i[x+10] ^ state_i[x+15] ^ state_i[x+20];
    assign theta[x]  = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);
  end

  for (genvar i = 0; i < Words; i++) begin : gen_rho_pi
    localparam int unsigned Offset = rho_offset(i);
    localparam int unsigned Target = pi_target(i);
    assign moved_o[Target] = rotate_left(state_i[i] ^ theta[i%5], Offset);
  end
endmodule
