# The script of FuseSoC's synth target. Its own would use read_verilog, which cannot read packages.
source edalize_yosys_procs.tcl

set sources {}
proc read_verilog {_ path} { lappend ::sources $path }
read_files

# What is marked keep_hierarchy stays apart. The RAMs stay memories, for a later step to replace.
yosys read_slang -DSYNTHESIS --best-effort-hierarchy --top $top {*}$sources
yosys synth -flatten -top $top -run :fine
yosys techmap
yosys opt -fast
yosys check -assert
yosys stat
yosys write_verilog -noattr $name.v
