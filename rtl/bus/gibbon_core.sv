// Gibbon with no bus: an access is answered in the cycle that makes it. Each bus is a wrapper around this module.
module gibbon_core
  import gibbon_config_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_copy_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        request_i,
    input  logic        write_i,
    input  logic [11:0] address_i,
    input  logic [31:0] write_data_i,
    output logic [31:0] read_data_o,
    output logic        error_o,  // No register has this address.

    input  logic  in_valid_i,
    input  beat_t in_i,
    output logic  in_ready_o,

    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    output logic        out_last_o,
    input  logic        out_ready_i,

    input  logic [31:0] sideload_params_i,
    output logic        sideload_request_o,
    output logic [6:0]  sideload_address_o,
    input  logic        sideload_valid_i,
    input  logic [31:0] sideload_data_i,

    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_data_i,

    input  logic escalate_i,
    output logic alert_o,
    output logic irq_done_o,
    output logic irq_error_o
);
  gibbon_config_check #(.Config(Config)) u_config_check ();

  chip_in_t from_chip;
  chip_out_t to_chip;
  logic fault, unused_params;

  assign unused_params = sideload_params_i[31];
  assign from_chip = '{
          request: request_i,
          write: write_i,
          address: address_i,
          write_data: write_data_i,
          in_valid: in_valid_i,
          in: in_i,
          sideload: '{params: params_t'(sideload_params_i), valid: sideload_valid_i, data: sideload_data_i},
          entropy_valid: entropy_valid_i,
          entropy: entropy_data_i,
          alert: alert_o
      };
  assign {read_data_o, error_o, in_ready_o} = {to_chip.read_data, to_chip.error, to_chip.in_ready};
  assign {sideload_request_o, sideload_address_o} = {to_chip.sideload_request, to_chip.sideload_address};
  assign entropy_request_o = to_chip.entropy_request;
  assign {irq_done_o, irq_error_o} = {to_chip.irq_done, to_chip.irq_error};

  // FAULT.ALERT: it holds until reset. Each flip-flop restores the other.
  logic alert_q, calm_q;
  assign alert_o = alert_q || !calm_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {alert_q, calm_q} <= 2'b01;
    else {alert_q, calm_q} <= alert_o || escalate_i || fault ? 2'b10 : 2'b01;
  end

  if (Config.redundant) begin : gen_redundant
    gibbon_lockstep #(.Config(Config)) u_lockstep (
        .clk_i,
        .rst_ni,
        .chip_i    (from_chip),
        .chip_o    (to_chip),
        .fault_o   (fault),
        .out_valid_o,
        .out_word_o({out_data_o, out_last_o}),
        .out_ready_i
    );
  end else begin : gen_single
    output_t out;
    output_state_t output_state;
    health_t unused_health;
    logic [31:0] unused_verdict;
    assign fault = 1'b0;

    gibbon_copy #(.Config(Config)) u_copy (
        .clk_i,
        .rst_ni,
        .chip_i         (from_chip),
        .chip_o         (to_chip),
        .output_o       (out),
        .output_state_i (output_state),
        .health_o       (unused_health),
        .own_verdict_o  (unused_verdict),
        .other_verdict_i('1)
    );

    gibbon_output #(.Depth(Config.out_fifo_words)) u_output (
        .clk_i,
        .rst_ni,
        .output_i(out),
        .state_o (output_state),
        .valid_o (out_valid_o),
        .word_o  ({out_data_o, out_last_o}),
        .ready_i (out_ready_i)
    );
  end
endmodule
