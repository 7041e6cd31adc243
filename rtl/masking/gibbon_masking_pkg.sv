// What the masked lane's control says to its shares, and to the key's.
package gibbon_masking_pkg;
  import gibbon_keccak_pkg::Words;
  import gibbon_lane_pkg::*;

  localparam int unsigned Shares = 3;

  // One of the first two is high, or else the share is zeroed.
  typedef struct packed {
    logic             permute;
    logic             keep;     // The share stays, plus what the fields below add.
    logic             cancel;   // Adds the next share, which leaves a sharing of zero.
    n8_t              move_n8;  // Unless zero, adds a chain's result in the value's place.
    logic [Words-1:0] absorb;   // Adds the share's input word at this position.
    logic [Words-1:0] reveal;   // The words that are let out.
  } share_control_t;

  // What only share 0 takes.
  typedef struct packed {
    logic [4:0] round;
    n8_t        frame_n8;  // Each of these three adds its part of the block, unless it is zero.
    n8_t        left_n8;
    n8_t        right_n8;
    job_kind_e  kind;
    logic       pad;       // The block's last bit.
  } public_control_t;

  // Four bytes of SK.seed or SK.prf.
  typedef struct packed {
    logic       prf;
    logic [2:0] word;
  } key_address_t;

  typedef logic [Shares-1:0][31:0] shared_word_t;

  // Between the masked lane and the generator and the key's shares. Zero in a build without them.
  typedef struct packed {
    logic         fill;
    logic [63:0]  mask;
    shared_word_t key;
  } supply_t;

  typedef struct packed {
    logic         filling;
    logic         mask_used;
    logic         key_read;
    key_address_t key_address;
  } demand_t;
endpackage
