soc_map_pkg.sv
soc_memory.sv
soc_uart_tx.sv
soc_uart_rx.sv
soc_peripherals.sv
soc_cpu.sv
soc_top.sv
soc_board_reset.sv
