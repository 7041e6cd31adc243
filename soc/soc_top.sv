// The reference root of trust: Ibex with a ROM, RAM, a window on flash, peripherals and Gibbon. Nothing has wait
// states. Code runs from the ROM, and from the RAM once that is unlocked. docs/soc.md describes it.
module soc_top
  import soc_map_pkg::*;
#(
    parameter  bit          HasGibbon    = 1'b1,  // As gibbon_config_pkg configures it.
    parameter  int unsigned ClocksPerBit = 217,   // 115,200 baud at 25 MHz.
    parameter               RomFile      = "",    // Words for $readmemh.
    localparam int unsigned FlashTop     = $clog2(FlashBytes) - 1
) (
    input logic clk_i,
    input logic rst_ni,

    // A synchronous read-only memory: the word is due in the cycle after the request.
    output logic              flash_request_o,
    output logic [FlashTop:2] flash_address_o,
    input  logic [      31:0] flash_data_i,

    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    input  logic [31:0] gpio_i,
    output logic [31:0] gpio_o,

    // As gibbon_top's.
    input  logic [31:0] sideload_params_i,
    output logic        sideload_request_o,
    output logic [ 6:0] sideload_address_o,
    input  logic        sideload_valid_i,
    input  logic [31:0] sideload_data_i,
    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_data_i,
    input  logic        escalate_i,
    output logic        alert_o,

    input  logic       wake_i,      // The CPU's external interrupt; asynchronous.
    output logic       asleep_o,    // The CPU waits for an interrupt.
    output logic       exited_o,    // ExitCode has been written.
    output logic [7:0] exit_code_o
);
  localparam int unsigned RomTop = $clog2(RomBytes) - 1;
  localparam int unsigned RamTop = $clog2(RamBytes) - 1;

  typedef enum logic [2:0] {
    Nothing,
    Rom,
    Ram,
    Flash,
    Gibbon,
    Peripherals
  } source_e;

  logic fetch, ram_fetch, request, write;
  logic [3:0] strobes;
  logic [31:0] fetch_address, address, write_data, read_data;
  logic [31:0] rom_instruction, ram_instruction, rom_data, ram_data, gibbon_data, peripheral_data, register_data_q;
  logic gibbon_error, peripheral_error, error_q;
  logic [1:0] gibbon_irqs, wake_q;
  source_e fetch_source, fetch_source_q, source, source_q;

  soc_cpu #(
      .BootAddress(RomBase)
  ) u_cpu (
      .clk_i,
      .rst_ni,
      .fetch_o        (fetch),
      .fetch_address_o(fetch_address),
      .fetch_data_i   (fetch_source_q == Rom ? rom_instruction : ram_instruction),
      .fetch_error_i  (fetch_source_q == Nothing),
      .request_o      (request),
      .write_o        (write),
      .strobes_o      (strobes),
      .address_o      (address),
      .write_data_o   (write_data),
      .read_data_i    (read_data),
      .error_i        (error_q),
      .irq_external_i (wake_q[1]),
      .irq_fast_i     (gibbon_irqs),
      .asleep_o
  );

  // ---- Who answers. An access that nothing answers is a bus error, and changes nothing. ----

  always_comb begin
    fetch_source = Nothing;
    if (in_region(fetch_address, RomBase, RomBytes)) fetch_source = Rom;
    if (in_region(fetch_address, RamBase, RamBytes) && ram_fetch) fetch_source = Ram;

    if (!request) source = Nothing;
    else if (in_region(address, RamBase, RamBytes)) source = Ram;
    else if (in_region(address, RomBase, RomBytes)) source = write ? Nothing : Rom;
    else if (in_region(address, FlashBase, FlashBytes)) source = write ? Nothing : Flash;
    else if (strobes != '1) source = Nothing;
    else if (in_region(address, GibbonBase, GibbonBytes)) source = Gibbon;
    else source = Peripherals;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      fetch_source_q <= Nothing;
      source_q <= Nothing;
      error_q <= 1'b0;
      register_data_q <= '0;
      wake_q <= '0;
    end else begin
      fetch_source_q <= fetch_source;
      source_q <= source;
      error_q <= source == Gibbon ? gibbon_error : source == Peripherals ? peripheral_error : request && source == Nothing;
      register_data_q <= source == Gibbon ? gibbon_data : source == Peripherals ? peripheral_data : '0;
      wake_q <= {wake_q[0], wake_i};
    end
  end

  always_comb begin
    case (source_q)
      Rom: read_data = rom_data;
      Ram: read_data = ram_data;
      Flash: read_data = flash_data_i;
      default: read_data = register_data_q;
    endcase
  end

  // ---- What they are ----

  soc_memory #(
      .Bytes   (RomBytes),
      .InitFile(RomFile)
  ) u_rom (
      .clk_i,
      .fetch_i        (fetch && fetch_source == Rom),
      .fetch_address_i(fetch_address[RomTop:2]),
      .fetch_data_o   (rom_instruction),
      .request_i      (source == Rom),
      .address_i      (address[RomTop:2]),
      .write_strobes_i('0),
      .write_data_i   ('0),
      .read_data_o    (rom_data)
  );

  soc_memory #(
      .Bytes(RamBytes)
  ) u_ram (
      .clk_i,
      .fetch_i        (fetch && fetch_source == Ram),
      .fetch_address_i(fetch_address[RamTop:2]),
      .fetch_data_o   (ram_instruction),
      .request_i      (source == Ram),
      .address_i      (address[RamTop:2]),
      .write_strobes_i(write ? strobes : '0),
      .write_data_i   (write_data),
      .read_data_o    (ram_data)
  );

  assign flash_request_o = source == Flash;
  assign flash_address_o = address[FlashTop:2];

  soc_peripherals #(
      .ClocksPerBit(ClocksPerBit)
  ) u_peripherals (
      .clk_i,
      .rst_ni,
      .request_i   (source == Peripherals),
      .write_i     (write),
      .address_i   (address),
      .write_data_i(write_data),
      .read_data_o (peripheral_data),
      .error_o     (peripheral_error),
      .uart_rx_i,
      .uart_tx_o,
      .gpio_i,
      .gpio_o,
      .exited_o,
      .exit_code_o,
      .ram_fetch_o (ram_fetch)
  );

  if (HasGibbon) begin : gen_gibbon
    logic [34:0] unused_streams;

    gibbon_core u_gibbon (
        .clk_i,
        .rst_ni,
        .request_i   (source == Gibbon),
        .write_i     (write),
        .address_i   (address[11:0]),
        .write_data_i(write_data),
        .read_data_o (gibbon_data),
        .error_o     (gibbon_error),
        .in_valid_i  (1'b0),
        .in_i        ('0),
        .in_ready_o  (unused_streams[34]),
        .out_valid_o (unused_streams[33]),
        .out_last_o  (unused_streams[32]),
        .out_data_o  (unused_streams[31:0]),
        .out_ready_i (1'b0),
        .sideload_params_i,
        .sideload_request_o,
        .sideload_address_o,
        .sideload_valid_i,
        .sideload_data_i,
        .entropy_request_o,
        .entropy_valid_i,
        .entropy_data_i,
        .escalate_i,
        .alert_o,
        .irq_done_o  (gibbon_irqs[0]),
        .irq_error_o (gibbon_irqs[1])
    );
  end else begin : gen_no_gibbon
    logic unused_ports;
    assign unused_ports = ^{sideload_params_i, sideload_valid_i, sideload_data_i, entropy_valid_i, entropy_data_i, escalate_i};
    assign {sideload_request_o, sideload_address_o, entropy_request_o, alert_o} = '0;
    assign gibbon_data  = '0;
    assign gibbon_error = 1'b1;
    assign gibbon_irqs  = '0;
  end
endmodule
