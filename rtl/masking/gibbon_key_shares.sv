// MASK.KEY: SK.seed and SK.prf in three shares, which get new masks at every use. A key that comes whole is split
// as it is written.
module gibbon_key_shares
  import gibbon_masking_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,  // For at least 17 cycles.

    input  logic [63:0] mask_i,
    output logic        mask_used_o,

    input logic         load_i,
    input logic         in_shares_i,
    input logic [1:0]   load_share_i,
    input key_address_t load_address_i,
    input logic [31:0]  load_data_i,

    input  logic         read_i,
    input  key_address_t read_address_i,
    output shared_word_t shares_o  // In the next cycle, and otherwise zero.
);
  logic refresh_q;
  key_address_t address_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {refresh_q, address_q} <= '0;
    end else begin
      refresh_q <= read_i && !wipe_i;
      if (wipe_i || read_i) address_q <= wipe_i ? address_q + 1 : read_address_i;
    end
  end

  // These sum to zero.
  shared_word_t masks;
  assign mask_used_o = refresh_q || load_i && !in_shares_i;
  assign masks = mask_used_o ? {mask_i, mask_i[63:32] ^ mask_i[31:0]} : '0;

  // A wipe keeps reading, so that no share stays in the RAMs' output registers.
  for (genvar s = 0; s < Shares; s++) begin : gen_share
    logic own;
    assign own = load_i && load_share_i == s;

    gibbon_key_share u_share (
        .clk_i,
        .read_i         (read_i || wipe_i),
        .read_address_i (wipe_i ? address_q - 1 : read_address_i),
        .refresh_i      (refresh_q),
        .write_i        (wipe_i || mask_used_o || own),
        .write_address_i(load_i ? load_address_i : address_q),
        .load_i         (own ? load_data_i : '0),
        .mask_i         (masks[s]),
        .share_o        (shares_o[s])
    );
  end
endmodule
