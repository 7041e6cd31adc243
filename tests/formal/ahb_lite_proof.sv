// Each AHB-Lite transfer of a word makes one access, in its data phase. An error takes two cycles, and all else one.
module ahb_lite_proof (
    input logic clk_i,
    input logic hsel_i, hwrite_i, others_ready_i, error_i,
    input logic [1:0] htrans_i,
    input logic [2:0] hsize_i,
    input logic [11:0] haddr_i,
    input logic [31:0] hwdata_i, read_data_i
);
  logic rst_ni, hready_i, hreadyout_o, hresp_o, request_o, write_o;
  logic [11:0] address_o, address_q;
  logic [31:0] hrdata_o, write_data_o;
  logic selected_q, transfer_q, word_q, write_q, extended_q;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_ahb_lite u_ahb_lite (.*);

  assign hready_i = selected_q ? hreadyout_o : others_ready_i;

  always_ff @(posedge clk_i) begin
    extended_q <= rst_ni && !hready_i;
    if (hready_i) {selected_q, transfer_q} <= {hsel_i, hsel_i && htrans_i >= 2};
    if (hready_i) {word_q, write_q, address_q} <= {hsize_i == 2, hwrite_i, haddr_i};
    if (!rst_ni) {selected_q, transfer_q} <= '0;
  end

  always_comb begin
    if (rst_ni) begin
      assert (request_o == (transfer_q && word_q && !extended_q));
      if (request_o) assert ({write_o, address_o, write_data_o, hrdata_o} == {write_q, address_q, hwdata_i, read_data_i});
      if (!transfer_q) assert (hreadyout_o && !hresp_o);
      else if (extended_q) assert (hreadyout_o && hresp_o);
      else assert (hresp_o == (error_i || !word_q) && hreadyout_o == !hresp_o);
    end
  end
endmodule
