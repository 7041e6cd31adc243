# Builds cw305.bit, from the folder that `gibbon export --board cw305` wrote: vivado -mode batch -source THIS_FILE
set includes {}
foreach list {files.f ibex/files.f soc/files.f} {
  set stream [open $list]
  foreach entry [read $stream] {
    if {[regexp {^\+incdir\+(.*)} $entry _ folder]} {
      lappend includes [file dirname $list]/$folder
    } elseif {![string match +* $entry]} {
      read_verilog -sv [file dirname $list]/$entry
    }
  }
  close $stream
}
read_verilog -sv soc/boards/soc_cw305.sv
read_xdc soc/boards/cw305.xdc

synth_design -top soc_cw305 -part xc7a100tftg256-2 -include_dirs $includes -verilog_define SYNTHESIS
opt_design
place_design
route_design
report_timing_summary -file cw305-timing.txt
write_bitstream -force cw305.bit
