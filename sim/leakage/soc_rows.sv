// Makes the SoC's memories RAMs of the state map. Reads count too, or the ROM's probe would be optimised away.
bind soc_memory row_probe u_row_probe (.clk_i, .write_i(request_i), .row_i(32'(address_i)));
