// FAULT.LOCKSTEP: two copies of the registers, the input FIFO and the engine, each with its own key and RAM. The
// shadow runs two cycles behind the main copy, so that one glitch meets them in different states. Any difference
// in what they put out is a fault.
//
// The chip talks to the main copy. What must never be wrong waits for both: the output words, and the verdict.
module gibbon_lockstep
  import gibbon_config_pkg::*;
  import gibbon_engine_pkg::health_t;
  import gibbon_copy_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  chip_in_t  chip_i,
    output chip_out_t chip_o,
    output logic      fault_o,

    output logic  out_valid_o,
    output word_t out_word_o,
    input  logic  out_ready_i
);
  localparam int unsigned Lag = 2;

  typedef struct packed {
    chip_in_t      chip;
    output_state_t output_state;
  } inputs_t;

  typedef struct packed {
    chip_out_t chip;
    output_t   out;
    health_t   health;
  } outputs_t;

  inputs_t main_in, lagging_in_q[Lag];
  outputs_t main, shadow, lagging_out_q[Lag];
  logic [31:0] shadow_verdict, unused_verdict;
  logic [Lag-1:0] comparing_q, flushed;
  logic shadow_rst_nq, output_fault;

  always_ff @(posedge clk_i) begin
    for (int unsigned i = 0; i < Lag; i++) begin
      lagging_in_q[i]  <= i == 0 ? main_in : lagging_in_q[i-1];
      lagging_out_q[i] <= i == 0 ? main : lagging_out_q[i-1];
    end
  end

  // The shadow leaves reset late too.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {comparing_q, shadow_rst_nq} <= '0;
    else {comparing_q, shadow_rst_nq} <= {comparing_q << 1 | Lag'(1), comparing_q[Lag-2]};
  end

  assign main_in.chip = chip_i;
  assign chip_o = main.chip;
  assign fault_o = comparing_q[Lag-1] && (shadow != lagging_out_q[Lag-1] || shadow.health.illegal || output_fault);

  (* keep_hierarchy *)
  gibbon_copy #(.Config(Config)) u_main (
      .clk_i,
      .rst_ni,
      .chip_i,
      .chip_o         (main.chip),
      .output_o       (main.out),
      .output_state_i (main_in.output_state),
      .health_o       (main.health),
      .own_verdict_o  (unused_verdict),
      .other_verdict_i(shadow_verdict)
  );

  (* keep_hierarchy *)
  gibbon_copy #(.Config(as_shadow(Config))) u_shadow (
      .clk_i,
      .rst_ni         (shadow_rst_nq),
      .chip_i         (lagging_in_q[Lag-1].chip),
      .chip_o         (shadow.chip),
      .output_o       (shadow.out),
      .output_state_i (lagging_in_q[Lag-1].output_state),
      .health_o       (shadow.health),
      .own_verdict_o  (shadow_verdict),
      .other_verdict_i('1)
  );

  for (genvar i = 0; i < Lag; i++) begin : gen_flushed
    assign flushed[i] = lagging_out_q[i].out.flush;
  end

  gibbon_agreed_output #(.Depth(Config.out_fifo_words)) u_output (
      .clk_i,
      .rst_ni,
      .main_i        (main.out),
      .shadow_push_i (shadow.out.valid && lagging_in_q[Lag-1].output_state.ready),
      .shadow_word_i (shadow.out.word),
      .shadow_stale_i(flushed != 0),
      .state_o       (main_in.output_state),
      .fault_o       (output_fault),
      .valid_o       (out_valid_o),
      .word_o        (out_word_o),
      .ready_i       (out_ready_i)
  );
endmodule
