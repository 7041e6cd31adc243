// The sponge that the couplings hold, and how they are built. `gibbon study` sets the first three values.
package study_pkg;
  import gibbon_codes_pkg::*;
  import gibbon_xof_pkg::*;

  localparam bit HasCouplings = 1;
  localparam int unsigned LsuFifoWords = 12;
  localparam int unsigned BusFifoWords = 8;

  localparam xof_e Xof = gibbon_config_pkg::xof_of(gibbon_config_pkg::Default);
  localparam bit Ascon = is_ascon(Xof);
  localparam int unsigned Rounds = Ascon ? gibbon_ascon_pkg::Rounds : gibbon_keccak_pkg::Rounds;

  // Here a word has 32 bits, with the first byte in bits 7:0.
  localparam int unsigned StateWords = Ascon ? 10 : 50;
  localparam int unsigned RateWords = Ascon ? 2 : 34;
  typedef logic [$clog2(RateWords)-1:0] index_t;
  typedef logic [$clog2(Rounds)-1:0] round_t;

  // The registers of study_fifos. study/firmware/fifos.c is the other end.
  localparam logic [11:0] FifoBegin = 12'h0;
  localparam logic [11:0] FifoData = 12'h4;
  localparam logic [11:0] FifoLast = 12'h8;

  // The register of study_bus_sram, which shares its address with the SRAM's last word.
  localparam int unsigned SramWords = 1023;
  typedef struct packed {
    logic       first;      // A new hash begins.
    logic       last;       // The input ends with the last of these words.
    logic [9:0] in_words;
    logic [9:0] out_words;
  } command_t;

  // AXI4-Lite, from the manager and to it.
  typedef struct packed {
    logic        awvalid;
    logic        wvalid;
    logic        arvalid;
    logic [11:0] address;  // Of whichever channel is valid.
    logic [31:0] wdata;
    logic [3:0]  wstrb;
  } axi_request_t;

  typedef struct packed {
    logic        awready;
    logic        wready;
    logic        bvalid;
    logic [1:0]  bresp;
    logic        arready;
    logic        rvalid;
    logic [31:0] rdata;
    logic [1:0]  rresp;
  } axi_response_t;
endpackage
