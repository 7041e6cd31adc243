// Each APB4 transfer makes one access, or none if it writes part of a register, and gets that access's answer.
module apb4_proof (
    input logic clk_i,
    input logic psel_i, penable_i, pwrite_i, error_i,
    input logic [11:0] paddr_i,
    input logic [31:0] pwdata_i, read_data_i,
    input logic [3:0] pstrb_i,
    input logic [2:0] pprot_i
);
  logic rst_ni, pready_o, pslverr_o, request_o, write_o, set_up_q, whole;
  logic [11:0] address_o;
  logic [31:0] prdata_o, write_data_o;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_apb4 u_apb4 (.*);

  always_ff @(posedge clk_i) set_up_q <= rst_ni && psel_i && !penable_i;
  assign whole = !pwrite_i || &pstrb_i;

  // PENABLE is shared, and so may be high for another completer.
  always_comb begin
    if (rst_ni) begin
      assume (set_up_q == (psel_i && penable_i));
      assert (request_o == (set_up_q && whole));
      if (set_up_q) assert (pready_o && pslverr_o == (error_i || !whole) && prdata_o == read_data_i);
      if (request_o) assert ({write_o, address_o, write_data_o} == {pwrite_i, paddr_i, pwdata_i});
    end
  end
endmodule
