// One round of SHA-512, or one round each of two unrelated SHA-256 computations in the words' upper and lower
// halves (FIPS 180-4, sections 6.2.2 and 6.4.2). Combinational.
//
// Beside the round it makes a later word of the schedule, so that their adders lie side by side and not in series.
module gibbon_sha2_round
  import gibbon_sha2_pkg::*;
(
    input  logic        wide_i,      // SHA-512
    input  logic [63:0] state_i[8],  // a to h
    input  logic [63:0] word_i,      // W[t]
    input  logic [63:0] constant_i,  // K[t]
    output logic [63:0] state_o[8],

    input  logic [63:0] taps_i[4],  // W[u-16], W[u-15], W[u-7] and W[u-2]
    output logic [63:0] word_o      // W[u]
);
  // The four sigma functions: two rotations and a third, or a shift in its place.
  function automatic logic [63:0] sigma512(logic [63:0] x, int r0, int r1, int r2, logic shift);
    return (x >> r0 | x << 64 - r0) ^ (x >> r1 | x << 64 - r1) ^ (x >> r2 | (shift ? '0 : x << 64 - r2));
  endfunction

  function automatic logic [31:0] sigma32(logic [31:0] x, int r0, int r1, int r2, logic shift);
    return (x >> r0 | x << 32 - r0) ^ (x >> r1 | x << 32 - r1) ^ (x >> r2 | (shift ? '0 : x << 32 - r2));
  endfunction

  function automatic logic [63:0] sigma256(logic [63:0] x, int r0, int r1, int r2, logic shift);
    return {sigma32(x[63:32], r0, r1, r2, shift), sigma32(x[31:0], r0, r1, r2, shift)};
  endfunction

  logic [63:0] a, e, choice, big_sigma0, big_sigma1, sigma0, sigma1;
  assign a = state_i[0];
  assign e = state_i[4];
  assign choice = e & state_i[5] | ~e & state_i[6];
  assign big_sigma0 = wide_i ? sigma512(a, 28, 34, 39, 0) : sigma256(a, 2, 13, 22, 0);
  assign big_sigma1 = wide_i ? sigma512(e, 14, 18, 41, 0) : sigma256(e, 6, 11, 25, 0);
  assign sigma0 = wide_i ? sigma512(taps_i[1], 1, 8, 7, 1) : sigma256(taps_i[1], 7, 18, 3, 1);
  assign sigma1 = wide_i ? sigma512(taps_i[3], 19, 61, 6, 1) : sigma256(taps_i[3], 17, 19, 10, 1);

  always_comb begin : round
    partial_t t1, next_e, next_a;
    t1 = add3(wide_i, state_i[7], word_i, choice);
    t1 = add3(wide_i, t1.sum, t1.carry, big_sigma1);
    t1 = add3(wide_i, t1.sum, t1.carry, constant_i);
    next_e = add3(wide_i, state_i[3], t1.carry, t1.sum);
    next_a = add3(wide_i, big_sigma0, majority(a, state_i[1], state_i[2]), t1.carry);
    next_a = add3(wide_i, t1.sum, next_a.carry, next_a.sum);
    for (int unsigned i = 1; i < 8; i++) state_o[i] = state_i[i-1];
    state_o[4] = add_quickly(wide_i, next_e.sum, next_e.carry);
    state_o[0] = add_quickly(wide_i, next_a.sum, next_a.carry);
  end

  always_comb begin : schedule
    partial_t word;
    word   = add3(wide_i, taps_i[0], taps_i[2], sigma0);
    word   = add3(wide_i, word.carry, sigma1, word.sum);
    word_o = add(wide_i, word.sum, word.carry);
  end
endmodule
