+incdir+.
gibbon_tb.sv
