// Synchronous RAM with one read and one write port: swap in a macro here. The engine never uses what it reads from
// an address in the cycle that writes it.
module gibbon_ram #(
    parameter int unsigned Depth = 256,
    parameter int unsigned Width = 32
) (
    input logic clk_i,

    input logic                     write_i,
    input logic [$clog2(Depth)-1:0] write_address_i,
    input logic [Width-1:0]         write_data_i,

    input  logic                     read_i,
    input  logic [$clog2(Depth)-1:0] read_address_i,
    output logic [Width-1:0]         read_data_o
);
  (* no_rw_check *) logic [Width-1:0] words[Depth];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= words[read_address_i];
  end
endmodule
