// The `bus-sram` coupling: the CPU fills an SRAM over AXI4-Lite and writes a command. The core then reads its input
// from the SRAM's start, and writes its output there. The command reads as 1 until that is done.
module study_bus_sram
  import study_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  axi_request_t  axi_i,
    output axi_response_t axi_o
);
  logic request, write, commanding, busy, unused_bits;
  logic [11:0] address;
  logic [31:0] write_data, stored;
  command_t command, command_q;

  assign command = command_t'(write_data);
  assign commanding = request && write && 32'(address[11:2]) == SramWords;
  assign unused_bits = ^{address[1:0], command_q.first};

  // The port sees a request one cycle before it makes the access, which is the time that the SRAM needs.
  study_axi_port u_port (
      .can_write_i (1'b1),
      .can_read_i  (1'b1),
      .request_o   (request),
      .write_o     (write),
      .address_o   (address),
      .write_data_o(write_data),
      .read_data_i (32'(address[11:2]) == SramWords ? 32'(busy) : stored),
      .*
  );

  logic [9:0] row_q, row_d;
  logic [31:0] out_data;
  logic feeding, storing, fetched_q, in_ready, out_valid, moving, run_end;

  assign feeding = command_q.in_words != 0;
  assign storing = !feeding && command_q.out_words != 0;
  assign busy = feeding || storing;
  assign moving = fetched_q && feeding && in_ready || storing && out_valid;
  assign run_end = moving && row_q + 1 == (feeding ? command_q.in_words : command_q.out_words);
  assign row_d = run_end ? '0 : row_q + 10'(moving);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {command_q, row_q, fetched_q} <= '0;
    end else begin
      {row_q, fetched_q} <= {row_d, feeding};
      if (commanding) command_q <= command;
      else if (run_end && feeding) command_q.in_words <= '0;
      else if (run_end) command_q.out_words <= '0;
    end
  end

  study_sponge u_sponge (
      .clk_i,
      .rst_ni,
      .begin_i    (commanding && command.first),
      .in_valid_i (fetched_q && feeding),
      .in_data_i  (stored),
      .in_last_i  (command_q.last && row_q + 1 == command_q.in_words),
      .in_ready_o (in_ready),
      .out_valid_o(out_valid),
      .out_data_o (out_data),
      .out_ready_i(storing)
  );

  gibbon_ram #(
      .Depth(SramWords + 1),
      .Width(32)
  ) u_ram (
      .clk_i,
      .write_i        (busy ? storing && out_valid : request && write),
      .write_address_i(busy ? row_q : address[11:2]),
      .write_data_i   (busy ? out_data : write_data),
      .read_i         (1'b1),
      .read_address_i (busy ? row_d : axi_i.address[11:2]),
      .read_data_o    (stored)
  );
endmodule
