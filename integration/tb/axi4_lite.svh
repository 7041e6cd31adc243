// The test bench's end of AXI4-Lite. It relies on Gibbon to take a write's address and data together.
logic awvalid_i = 0, wvalid_i = 0, arvalid_i = 0, bready_i = 1, rready_i = 1;
logic awready_o, wready_o, arready_o, bvalid_o, rvalid_o;
logic [11:0] awaddr_i = 0, araddr_i = 0;
logic [2:0] awprot_i = 0, arprot_i = 0;
logic [31:0] wdata_i = 0, rdata_o;
logic [3:0] wstrb_i = 4'hf;
logic [1:0] bresp_o, rresp_o;

task automatic access(input logic writing, input logic [11:0] address, input logic [31:0] written,
                      output logic [31:0] data, output logic error);
  {awvalid_i, wvalid_i, arvalid_i, awaddr_i, araddr_i, wdata_i} =
      {writing, writing, !writing, address, address, written};
  do @(negedge clk_i); while (!(writing ? awready_o && wready_o : arready_o));
  next_cycle();
  {awvalid_i, wvalid_i, arvalid_i} = 0;
  do @(negedge clk_i); while (!(writing ? bvalid_o : rvalid_o));
  {data, error} = {rdata_o, (writing ? bresp_o : rresp_o) != 0};
  next_cycle();
endtask
