// An AHB-Lite subordinate (ARM IHI 0033) for gibbon_core's port. The access is made in the data phase, with no wait
// states. An error takes the two cycles that the bus asks for.
module gibbon_ahb_lite (
    input logic clk_i,
    input logic rst_ni,

    // Bus: AHB-Lite
    input  logic        hsel_i,
    input  logic        hready_i,
    input  logic [1:0]  htrans_i,
    input  logic        hwrite_i,
    input  logic [2:0]  hsize_i,
    input  logic [11:0] haddr_i,
    input  logic [31:0] hwdata_i,
    output logic [31:0] hrdata_o,
    output logic        hreadyout_o,
    output logic        hresp_o,

    output logic        request_o,
    output logic        write_o,
    output logic [11:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i
);
  localparam logic [1:0] NonSequential = 2'b10, Sequential = 2'b11;
  localparam logic [2:0] Word = 3'b010;

  // A transfer of any other size is a bus error, and changes nothing.
  logic transfer_q, whole_q, failing, failed_q;
  assign request_o = transfer_q && whole_q;
  assign failing = transfer_q && (!whole_q || error_i);

  assign write_data_o = hwdata_i;
  assign {hrdata_o, hreadyout_o, hresp_o} = {read_data_i, !failing, failing || failed_q};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {transfer_q, failed_q} <= '0;
    else {transfer_q, failed_q} <= {hsel_i && hready_i && htrans_i inside {NonSequential, Sequential}, failing};
  end

  always_ff @(posedge clk_i) {write_o, whole_q, address_o} <= {hwrite_i, hsize_i == Word, haddr_i};
endmodule
