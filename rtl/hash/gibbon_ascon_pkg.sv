// Ascon-p (NIST SP 800-232, section 3), and what tells its three XOFs apart.
package gibbon_ascon_pkg;
  import gibbon_codes_pkg::*;

  localparam int unsigned Rounds = 12;
  localparam int unsigned Words = 5;
  typedef logic [Words-1:0][63:0] state_t;

  function automatic logic [63:0] rotate_right(logic [63:0] word, int unsigned by);
    return word >> by | word << (64 - by);
  endfunction

  // A permutation of fewer rounds leaves out the first ones.
  function automatic state_t round(state_t state, logic [3:0] number);
    state_t mixed, chi;
    mixed = state;
    mixed[2][7:0] ^= {~number, number};

    // The S-box is Keccak's chi between two affine maps.
    {mixed[0], mixed[2], mixed[4]} ^= {mixed[4], mixed[1], mixed[3]};
    for (int unsigned i = 0; i < Words; i++) chi[i] = mixed[i] ^ ~mixed[(i+1)%Words] & mixed[(i+2)%Words];
    {chi[0], chi[1], chi[2], chi[3]} ^= {chi[4], chi[0], {64{1'b1}}, chi[2]};

    round[0] = chi[0] ^ rotate_right(chi[0], 19) ^ rotate_right(chi[0], 28);
    round[1] = chi[1] ^ rotate_right(chi[1], 61) ^ rotate_right(chi[1], 39);
    round[2] = chi[2] ^ rotate_right(chi[2], 1) ^ rotate_right(chi[2], 6);
    round[3] = chi[3] ^ rotate_right(chi[3], 10) ^ rotate_right(chi[3], 17);
    round[4] = chi[4] ^ rotate_right(chi[4], 7) ^ rotate_right(chi[4], 41);
  endfunction

  // The state before the first block: the permuted initial value.
  function automatic state_t first_state(xof_e xof);
    first_state = '0;
    case (xof)
      XofAsconXof:  first_state[0] = 64'h0040_0c00_0000_0000;
      XofAsconXofa: first_state[0] = 64'h0040_0c04_0000_0000;
      default:      first_state[0] = 64'h0000_0800_00cc_0003;
    endcase
    for (int unsigned number = 0; number < Rounds; number++) first_state = round(first_state, 4'(number));
  endfunction

  // Eight bytes, the first in bits 7:0, as a word of the state, and back. Version 1.2 is big-endian.
  function automatic logic [63:0] ordered(xof_e xof, logic [63:0] word);
    for (int unsigned i = 0; i < 8; i++) ordered[8*i+:8] = xof == XofAsconXof128 ? word[8*i+:8] : word[8*(7-i)+:8];
  endfunction
endpackage
