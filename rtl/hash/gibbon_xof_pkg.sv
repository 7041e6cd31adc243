// SHAKE256, and the functions that can take its place in a build that is not standard.
package gibbon_xof_pkg;
  import gibbon_codes_pkg::*;

  function automatic bit is_ascon(xof_e xof);
    return xof inside {XofAsconXof, XofAsconXofa, XofAsconXof128};
  endfunction

  // The byte that follows the input.
  function automatic logic [7:0] suffix(xof_e xof);
    return !is_ascon(xof) ? 8'h1f : xof == XofAsconXof128 ? 8'h01 : 8'h80;
  endfunction

  // The rounds that a permutation leaves out. Ascon-XOFa has all of them after the input's last block.
  function automatic int unsigned skipped_rounds(xof_e xof, bit after_last_block);
    return xof == XofTurboshake256 ? 12 : xof == XofAsconXofa && !after_last_block ? 4 : 0;
  endfunction
endpackage
