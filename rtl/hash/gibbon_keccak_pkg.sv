// The constants of Keccak-f[1600], computed as FIPS 202 defines them.
package gibbon_keccak_pkg;
  localparam int unsigned Rounds = 24;
  localparam int unsigned Words = 25;  // Word x + 5y is the standard's lane (x, y).

  // Algorithms 5 and 6.
  function automatic logic [63:0] round_constant(int unsigned round);
    logic [7:0] lfsr = 8'h01;
    logic [63:0] constant = '0;
    for (int unsigned t = 0; t < 7 * (round + 1); t++) begin
      constant[(1<<(t%7))-1] = lfsr[0];
      lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
    return constant;
  endfunction

  // Where pi moves a word (Algorithm 3).
  function automatic int unsigned pi_target(int unsigned word);
    return word / 5 + 5 * ((2 * (word % 5) + 3 * (word / 5)) % 5);
  endfunction

  // How far rho rotates a word (Algorithm 2).
  function automatic int unsigned rho_offset(int unsigned word);
    int unsigned visited = 1;
    int unsigned offset = 0;
    for (int unsigned t = 0; t < 24; t++) begin
      if (visited == word) offset = (t + 1) * (t + 2) / 2 % 64;
      visited = pi_target(visited);
    end
    return offset;
  endfunction
endpackage
