// The ports of gibbon_copy, as structures that a redundant build can delay and compare whole.
package gibbon_copy_pkg;
  import gibbon_engine_pkg::*;

  // From the chip.
  typedef struct packed {
    logic        request;
    logic        write;
    logic [11:0] address;
    logic [31:0] write_data;
    logic        in_valid;
    beat_t       in;
    sideload_t   sideload;
    logic        entropy_valid;
    logic [31:0] entropy;
    logic        alert;
  } chip_in_t;

  // To the chip.
  typedef struct packed {
    logic [31:0]       read_data;
    logic              error;
    logic              in_ready;
    logic              sideload_request;
    sideload_address_t sideload_address;
    logic              entropy_request;
    logic              irq_done;
    logic              irq_error;
  } chip_out_t;

  typedef struct packed {
    logic [31:0] data;
    logic        last;
  } word_t;

  // To where the output waits.
  typedef struct packed {
    logic  valid;
    word_t word;
    logic  to_port;
    logic  pop;    // DATA_OUT is read.
    logic  flush;
  } output_t;

  // And back.
  typedef struct packed {
    logic        ready;
    logic        held;   // Some of the output is not yet within the reader's reach.
    logic [6:0]  level;
    logic [31:0] head;   // Zero if there is none.
  } output_state_t;
endpackage
