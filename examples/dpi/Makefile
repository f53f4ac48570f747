RTL := $(shell pkg-config --variable=rtldir gfb)
DPI := $(shell pkg-config --variable=dpidir gfb)
VERILATE = verilator --binary --top-module bench --Mdir $(@D) -I$(DPI) -f $(RTL)/gfb.f \
    $(addprefix -G,$(file < $(RTL)/ulx3s.parameters)) $(DPI)/gfb_dpi.sv $< \
    -LDFLAGS '$(shell pkg-config --libs gfb)' -MAKEFLAGS OPT_FAST=-O0 > /dev/null

.PHONY: run
run: model/Vbench checked/Vbench
	model/Vbench > model.log
	checked/Vbench | diff model.log -
	cat model.log

# The C model in place of the RTL.
model/Vbench: bench.sv
	$(VERILATE) -DBLOCK=gfb_dpi

# The RTL, with the model checking it in lockstep.
checked/Vbench: bench.sv
	$(VERILATE) -DBLOCK=gfb $(DPI)/gfb_checker.sv $(DPI)/gfb_bind.sv
