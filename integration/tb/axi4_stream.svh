// The test bench's ends of AXI4-Stream.
logic in_tvalid_i = 0, in_tlast_i = 0, in_tready_o, out_tvalid_o, out_tlast_o, out_tready_i = 0;
logic [3:0] in_tkeep_i = 4'hf;
logic [31:0] in_tdata_i = 0, out_tdata_o;

task automatic send_on_port(input logic [31:0] word, input logic last);
  {in_tvalid_i, in_tdata_i, in_tlast_i} = {1'b1, word, last};
  do @(negedge clk_i); while (!in_tready_o);
  next_cycle();
  in_tvalid_i = 0;
endtask

task automatic receive_on_port(output logic [31:0] word, output logic last);
  out_tready_i = 1;
  do @(negedge clk_i); while (!out_tvalid_o);
  {word, last} = {out_tdata_o, out_tlast_o};
  next_cycle();
  out_tready_i = 0;
endtask
