// An APB4 completer (ARM IHI 0024) for gibbon_core's port, with no wait states. Combinational.
module gibbon_apb4 (
    // Bus: APB4
    input  logic        psel_i,
    input  logic        penable_i,
    input  logic        pwrite_i,
    input  logic [11:0] paddr_i,
    input  logic [31:0] pwdata_i,
    input  logic [3:0]  pstrb_i,
    input  logic [2:0]  pprot_i,
    output logic [31:0] prdata_o,
    output logic        pready_o,
    output logic        pslverr_o,

    output logic        request_o,
    output logic        write_o,
    output logic [11:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i
);
  // A write to part of a register is a bus error, and changes nothing.
  logic access, partial, unused_protection;
  assign access = psel_i && penable_i;
  assign partial = pwrite_i && pstrb_i != '1;
  assign unused_protection = ^pprot_i;

  assign request_o = access && !partial;
  assign {write_o, address_o, write_data_o} = {pwrite_i, paddr_i, pwdata_i};
  assign {prdata_o, pready_o, pslverr_o} = {read_data_i, 1'b1, access && partial || error_i};
endmodule
