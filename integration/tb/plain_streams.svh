// The test bench's ends of the streams.
logic in_valid_i = 0, in_last_i = 0, in_ready_o, out_valid_o, out_last_o, out_ready_i = 0;
logic [2:0] in_bytes_i = 4;
logic [31:0] in_data_i = 0, out_data_o;

task automatic send_on_port(input logic [31:0] word, input logic last);
  {in_valid_i, in_data_i, in_last_i} = {1'b1, word, last};
  do @(negedge clk_i); while (!in_ready_o);
  next_cycle();
  in_valid_i = 0;
endtask

task automatic receive_on_port(output logic [31:0] word, output logic last);
  out_ready_i = 1;
  do @(negedge clk_i); while (!out_valid_o);
  {word, last} = {out_data_o, out_last_o};
  next_cycle();
  out_ready_i = 0;
endtask
