# Timing constraints for gibbon_top as a block of its own. It has one clock, and no false or multicycle path.
# Every preset's logic fits this period on the library of `gibbon synth`, before wires; choose yours.
set period 4.0

create_clock -name clk -period $period [get_ports clk_i]

# Ports are not registered, and a register's address reaches the read data in the same cycle. So most of the cycle
# is Gibbon's. The reset is released in step with the clock, and so is timed like any input.
set_input_delay -clock clk [expr {0.15 * $period}] [get_ports {INPUTS}]
set_output_delay -clock clk [expr {0.15 * $period}] [all_outputs]
