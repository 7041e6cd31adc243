// Each AXI4-Lite transaction makes one access, or none if it writes part of a register, and gets one response, which
// holds until it is taken. While responses are taken, nothing waits more than four cycles.
module axi4_lite_proof (
    input logic clk_i,
    input logic awvalid_i, wvalid_i, bready_i, arvalid_i, rready_i, error_i,
    input logic [11:0] awaddr_i, araddr_i,
    input logic [2:0] awprot_i, arprot_i,
    input logic [31:0] wdata_i, read_data_i,
    input logic [3:0] wstrb_i
);
  logic rst_ni, awready_o, wready_o, bvalid_o, arready_o, rvalid_o, request_o, write_o;
  logic [1:0] bresp_o, rresp_o;
  logic [11:0] address_o;
  logic [31:0] rdata_o, write_data_o, data_q;
  logic [2:0] held_q, write_wait_q, read_wait_q;
  logic writing, reading, write_owed_q, read_owed_q, write_failed_q, read_failed_q;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_axi4_lite u_axi4_lite (.*);

  assign writing = awvalid_i && awready_o;
  assign reading = arvalid_i && arready_o;

  always_ff @(posedge clk_i) begin
    held_q <= {awvalid_i && !awready_o, wvalid_i && !wready_o, arvalid_i && !arready_o};
    write_owed_q <= writing || write_owed_q && !bready_i;
    read_owed_q <= reading || read_owed_q && !rready_i;
    if (writing) write_failed_q <= error_i || !(&wstrb_i);
    if (reading) {read_failed_q, data_q} <= {error_i, read_data_i};
    write_wait_q <= awvalid_i && wvalid_i && !writing && bready_i && rready_i ? write_wait_q + 1 : '0;
    read_wait_q <= arvalid_i && !reading && bready_i && rready_i ? read_wait_q + 1 : '0;
    if (!rst_ni) {held_q, write_owed_q, read_owed_q, write_wait_q, read_wait_q} <= '0;
  end

  always_comb begin
    if (rst_ni) begin
      assume (({awvalid_i, wvalid_i, arvalid_i} & held_q) == held_q);
      assert (writing == (wvalid_i && wready_o) && !(writing && (reading || write_owed_q)) && !(reading && read_owed_q));
      assert (request_o == (writing && &wstrb_i || reading));
      if (writing) assert (write_o && {address_o, write_data_o} == {awaddr_i, wdata_i});
      if (reading) assert (!write_o && address_o == araddr_i);
      assert (bvalid_o == write_owed_q && rvalid_o == read_owed_q);
      if (bvalid_o) assert (bresp_o == {write_failed_q, 1'b0});
      if (rvalid_o) assert (rresp_o == {read_failed_q, 1'b0} && rdata_o == data_q);
      assert (write_wait_q <= 4 && read_wait_q <= 4);
    end
  end
endmodule
