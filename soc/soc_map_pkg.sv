// The memory map. The firmware's soc_map.h and soc_map.ld, and the Python package, are made from these lines:
// RomBase becomes SOC_ROM_BASE. A region's size is a power of two, and its base a multiple of that.
package soc_map_pkg;
  localparam logic [31:0] RomBase = 32'h1000_0000;
  localparam logic [31:0] RomBytes = 32'h0001_0000;
  localparam logic [31:0] RamBase = 32'h2000_0000;
  localparam logic [31:0] RamBytes = 32'h0002_0000;
  localparam logic [31:0] FlashBase = 32'h3000_0000;
  localparam logic [31:0] FlashBytes = 32'h0010_0000;
  localparam logic [31:0] GibbonBase = 32'h4000_0000;
  localparam logic [31:0] GibbonBytes = 32'h0000_1000;

  // Registers, which take whole words only.
  localparam logic [31:0] UartData = 32'h5000_0000;
  localparam logic [31:0] UartStatus = 32'h5000_0004;
  localparam logic [31:0] GpioOut = 32'h5000_0008;
  localparam logic [31:0] GpioIn = 32'h5000_000c;
  localparam logic [31:0] CyclesLow = 32'h5000_0010;  // Reading it holds the upper half for CyclesHigh.
  localparam logic [31:0] CyclesHigh = 32'h5000_0014;
  localparam logic [31:0] ExitCode = 32'h5000_0018;
  localparam logic [31:0] RamFetch = 32'h5000_001c;  // Code runs from the RAM only after RamFetchKey is written here.
  localparam logic [31:0] RamFetchKey = 32'h96e1_3c5a;

  // Bits of UartStatus.
  localparam logic [31:0] UartSending = 32'h0000_0001;  // A byte written now would be dropped.
  localparam logic [31:0] UartReceived = 32'h0000_0002;  // Until UartData is read.
  localparam logic [31:0] UartOverrun = 32'h0000_0004;  // A byte was lost; until UartData is read.

  function automatic logic in_region(logic [31:0] address, logic [31:0] base, logic [31:0] bytes);
    return (address & ~(bytes - 1)) == base;
  endfunction
endpackage
