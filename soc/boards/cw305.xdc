# Pins of soc_cw305, for the XC7A100T in the FTG256 package.
set_property CFGBVS VCCO [current_design]
set_property CONFIG_VOLTAGE 3.3 [current_design]
set_property IOSTANDARD LVCMOS33 [get_ports *]

# The PLL's first output.
set_property PACKAGE_PIN N13 [get_ports clk_i]
create_clock -name clk -period 40.000 [get_ports clk_i]

set_property PACKAGE_PIN R1 [get_ports button_ni]
set_property PACKAGE_PIN T2 [get_ports {leds_o[0]}]
set_property PACKAGE_PIN T3 [get_ports {leds_o[1]}]
set_property PACKAGE_PIN T4 [get_ports {leds_o[2]}]

# The expansion header, for a 3.3 V serial adapter.
set_property PACKAGE_PIN A12 [get_ports uart_rx_i]
set_property PACKAGE_PIN A14 [get_ports uart_tx_o]
set_property PULLUP true [get_ports uart_rx_i]

# The scope's 20-pin connector.
set_property PACKAGE_PIN M16 [get_ports clk_o]
set_property PACKAGE_PIN T14 [get_ports trigger_o]

set_false_path -from [get_ports {button_ni uart_rx_i}]
set_false_path -to [get_ports {leds_o[*] uart_tx_o clk_o trigger_o}]
