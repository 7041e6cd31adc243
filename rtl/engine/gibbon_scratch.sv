// The scratch RAM: one value a row, in eight banks so that the loader can write single words.
//
// In each cycle the first client that asks gets the read port, and has its data in the next cycle only. A lane's
// result goes before the loader's word. While wipe_i is high, one row after the other is zeroed.
module gibbon_scratch
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default,
    parameter int unsigned Clients = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic wipe_i,
    input  logic slots_only_i,  // The wipe spares the rows below the slots.
    output logic wiped_o,

    input logic   result_i,
    input row_t   result_row_i,
    input value_t result_value_i,  // Zero unless result_i.

    input logic        load_i,  // Never with result_i.
    input row_t        load_row_i,
    input logic [2:0]  load_word_i,
    input logic [31:0] load_data_i,

    input  read_t              read_i[Clients],
    output logic [Clients-1:0] granted_o,
    output value_t             value_o,
    output logic [63:0]        double_word_o,  // These three are at the offset asked for.
    output logic [31:0]        word_o,
    output logic               bit_o           // A byte's most significant bit comes first.
);
  localparam row_map_t Map = row_map(Config);

  row_t wipe_row_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) wipe_row_q <= '0;
    else wipe_row_q <= wipe_i && !wiped_o ? wipe_row_q + 1 : '0;
  end
  assign wiped_o = wipe_row_q == Map.last;

  read_t read;
  logic [Clients-1:0] granted_d;
  logic [7:0] offset_q;
  always_comb begin
    read = '0;
    granted_d = '0;
    for (int i = Clients - 1; i >= 0; i--) begin
      if (read_i[i].valid) begin
        read = read_i[i];
        granted_d = Clients'(1) << i;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    granted_o <= granted_d;
    offset_q  <= read.offset;
  end

  row_t write_row;
  logic write_all;
  assign write_row = wipe_i ? wipe_row_q : result_i ? result_row_i : load_row_i;
  assign write_all = wipe_i && !(slots_only_i && wipe_row_q < RowSlots) || result_i;

  // A wipe keeps reading row 0, which it zeroes first, so that no secret stays in the RAM's output register.
  logic [31:0] words[8];
  for (genvar i = 0; i < 8; i++) begin : gen_bank
    localparam int unsigned Depth = 4 * i < Config.max_n ? 32'(Map.last) + 1 : 32'(RowSlots);
    localparam int unsigned Top   = $clog2(Depth) - 1;

    gibbon_ram #(
        .Depth(Depth),
        .Width(32)
    ) u_ram (
        .clk_i,
        .write_i        ((write_all || load_i && load_word_i == i) && (4 * i < Config.max_n || write_row < RowSlots)),
        .write_address_i(write_row[Top:0]),
        .write_data_i   (result_value_i[32*i+:32] | (load_i ? load_data_i : '0)),
        .read_i         (wipe_i && !slots_only_i || read.valid),
        .read_address_i (read.row[Top:0]),
        .read_data_o    (words[i])
    );
    assign value_o[32*i+:32] = words[i];
  end

  // The data come late, so they meet offsets that are already decoded.
  logic [31:0] bit_select;
  assign bit_select = 32'd1 << {offset_q[4:3], ~offset_q[2:0]};
  assign word_o = offset_q[5] ? double_word_o[63:32] : double_word_o[31:0];
  assign bit_o = |(word_o & bit_select);

  always_comb begin
    double_word_o = '0;
    for (int unsigned i = 0; i < 4; i++) double_word_o |= offset_q[7:6] == 2'(i) ? {words[2*i+1], words[2*i]} : '0;
  end
endmodule
