// An AXI4-Lite subordinate (ARM IHI 0022) for gibbon_core's port: one access at a time, every other cycle at best.
//
// It sees a request in one cycle, and accepts it in the next. The access is made then, straight from the bus, so no
// register here ever holds a word of a key. Reads and writes take turns if both wait.
module gibbon_axi4_lite (
    input logic clk_i,
    input logic rst_ni,

    // Bus: AXI4-Lite
    input  logic        awvalid_i,
    input  logic [11:0] awaddr_i,
    input  logic [2:0]  awprot_i,
    output logic        awready_o,
    input  logic        wvalid_i,
    input  logic [31:0] wdata_i,
    input  logic [3:0]  wstrb_i,
    output logic        wready_o,
    output logic        bvalid_o,
    output logic [1:0]  bresp_o,
    input  logic        bready_i,
    input  logic        arvalid_i,
    input  logic [11:0] araddr_i,
    input  logic [2:0]  arprot_i,
    output logic        arready_o,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,
    output logic [1:0]  rresp_o,
    input  logic        rready_i,

    output logic        request_o,
    output logic        write_o,
    output logic [11:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i
);
  localparam logic [1:0] Okay = 2'b00, SubordinateError = 2'b10;

  // A write to part of a register is a bus error, and changes nothing.
  logic accessing_q, failed_q, partial, unused_protection;
  assign partial = write_o && wstrb_i != '1;
  assign unused_protection = ^{awprot_i, arprot_i};

  assign request_o = accessing_q && !partial;
  assign address_o = write_o ? awaddr_i : araddr_i;
  assign write_data_o = wdata_i;

  assign {awready_o, wready_o} = {2{accessing_q && write_o}};
  assign arready_o = accessing_q && !write_o;
  assign {bresp_o, rresp_o} = {2{failed_q ? SubordinateError : Okay}};

  logic free, write_waits;
  assign free = !accessing_q && (!bvalid_o || bready_i) && (!rvalid_o || rready_i);
  assign write_waits = awvalid_i && wvalid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {accessing_q, write_o, failed_q, bvalid_o, rvalid_o, rdata_o} <= '0;
    end else begin
      accessing_q <= free && (write_waits || arvalid_i);
      if (free && (write_waits || arvalid_i)) write_o <= write_waits && !(arvalid_i && write_o);
      if (accessing_q) {failed_q, rdata_o} <= {partial || error_i, read_data_i};
      bvalid_o <= awready_o || bvalid_o && !bready_i;
      rvalid_o <= arready_o || rvalid_o && !rready_i;
    end
  end
endmodule
