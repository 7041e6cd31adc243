// The test bench's end of APB4.
logic psel_i = 0, penable_i = 0, pwrite_i = 0, pready_o, pslverr_o;
logic [11:0] paddr_i = 0;
logic [31:0] pwdata_i = 0, prdata_o;
logic [3:0] pstrb_i = 0;
logic [2:0] pprot_i = 0;

task automatic access(input logic writing, input logic [11:0] address, input logic [31:0] written,
                      output logic [31:0] data, output logic error);
  {psel_i, pwrite_i, paddr_i, pwdata_i, pstrb_i} = {1'b1, writing, address, written, {4{writing}}};
  next_cycle();
  penable_i = 1;
  do @(negedge clk_i); while (!pready_o);
  {data, error} = {prdata_o, pslverr_o};
  next_cycle();
  {psel_i, penable_i} = 0;
endtask
