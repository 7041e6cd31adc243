// One share of SK.seed and SK.prf, in a RAM of its own. A word that is read comes out in the next cycle with a
// fresh mask, and is written back so.
(* keep_hierarchy *)
module gibbon_key_share
  import gibbon_masking_pkg::*;
(
    input logic clk_i,

    input logic         read_i,
    input key_address_t read_address_i,
    input logic         refresh_i,  // The cycle after a read.

    input logic         write_i,
    input key_address_t write_address_i,
    input logic [31:0]  load_i,  // Zero unless it is to be written.
    input logic [31:0]  mask_i,  // Likewise.

    output logic [31:0] share_o  // Zero unless refresh_i.
);
  logic [31:0] stored, fresh;
  assign fresh   = ((refresh_i ? stored : '0) ^ mask_i) ^ load_i;
  assign share_o = refresh_i ? fresh : '0;

  gibbon_ram #(
      .Depth(16),
      .Width(32)
  ) u_ram (
      .clk_i,
      .write_i,
      .write_address_i,
      .write_data_i(fresh),
      .read_i,
      .read_address_i,
      .read_data_o (stored)
  );
endmodule
