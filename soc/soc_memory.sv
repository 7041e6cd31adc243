// A synchronous memory with a port for instructions and one for data. With its write strobes tied low it is a ROM.
module soc_memory #(
    parameter  int unsigned Bytes    = 4096,
    parameter               InitFile = "",                 // Words for $readmemh.
    localparam int unsigned Top      = $clog2(Bytes) - 1
) (
    input logic clk_i,

    input  logic         fetch_i,
    input  logic [Top:2] fetch_address_i,
    output logic [ 31:0] fetch_data_o,

    input  logic         request_i,
    input  logic [Top:2] address_i,
    input  logic [  3:0] write_strobes_i,
    input  logic [ 31:0] write_data_i,
    output logic [ 31:0] read_data_o
);
  // One dual-port block RAM serves, because nothing relies on fetching a word in the cycle that writes it.
  (* no_rw_check *) logic [31:0] words[Bytes/4];

  if (InitFile != "") begin : gen_contents
    initial $readmemh(InitFile, words);
  end

  always_ff @(posedge clk_i) begin
    if (fetch_i) fetch_data_o <= words[fetch_address_i];
    if (request_i) begin
      if (write_strobes_i == 0) read_data_o <= words[address_i];
      for (int i = 0; i < 4; i++) if (write_strobes_i[i]) words[address_i][8*i+:8] <= write_data_i[8*i+:8];
    end
  end
endmodule
