// One of three shares of chi, for Width rows side by side. Combinational.
//
// MASK.NONCOMPLETE: it sees its own share and the next, never the third.
// MASK.UNIFORM: chi's sharing is uniform in bits 0 to 2 of a row. Bits 3 and 4 are made so by "changing of the
// guards" (Daemen, CHES 2017): they are masked with shares 1 and 2 of the same bits of the row before. The three
// shares and the guards together are then a permutation, so a uniform sharing stays uniform with no fresh masks.
module gibbon_masked_chi #(
    parameter int unsigned Share = 0,
    parameter int unsigned Width = 64
) (
    input  logic [Width-1:0] own_i[5],
    input  logic [Width-1:0] next_i[5],
    input  logic [4:3]       own_guard_i,  // Of the row before the first.
    input  logic [4:3]       next_guard_i,
    output logic [Width-1:0] share_o[5]
);
  for (genvar x = 0; x < 5; x++) begin : gen_bit
    localparam int unsigned X1 = (x + 1) % 5;
    localparam int unsigned X2 = (x + 2) % 5;

    logic [Width-1:0] guard;
    if (x < 3) begin : gen_unguarded
      assign guard = '0;
    end else begin : gen_guarded
      assign guard = (Share != 0 ? Width'({own_i[x], own_guard_i[x]}) : '0) ^
          (Share != 2 ? Width'({next_i[x], next_guard_i[x]}) : '0);
    end

    assign share_o[x] = own_i[x] ^ (~(own_i[X1] ^ next_i[X1]) & own_i[X2]) ^ (own_i[X1] & next_i[X2]) ^ guard;
  end
endmodule
