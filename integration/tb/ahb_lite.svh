// The test bench's end of AHB-Lite.
logic hsel_i = 0, hwrite_i = 0, hready_i, hreadyout_o, hresp_o;
logic [1:0] htrans_i = 0;
logic [2:0] hsize_i = 3'b010;
logic [11:0] haddr_i = 0;
logic [31:0] hwdata_i = 0, hrdata_o;

assign hready_i = hreadyout_o;

task automatic access(input logic writing, input logic [11:0] address, input logic [31:0] written,
                      output logic [31:0] data, output logic error);
  {hsel_i, htrans_i, hwrite_i, haddr_i} = {1'b1, 2'b10, writing, address};
  next_cycle();
  {hsel_i, htrans_i, hwdata_i} = {3'b0, written};
  do @(negedge clk_i); while (!hready_i);
  {data, error} = {hrdata_o, hresp_o};
  next_cycle();
endtask
