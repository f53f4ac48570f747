# Sign-off. Each part writes $(SIGNOFF)/PART.json, and `make signoff` merges them.

SIGNOFF := $(BUILD)/signoff

CONFIG_FILE_covered := tb/signoff/covered.ini
$(BUILD)/rtl/covered/verilated.a: tb/signoff/cover_points.sv
$(BUILD)/rtl/covered/verilated.a: private VERILATOR_MODE += --assert --coverage
$(BUILD)/rtl/covered/verilated.a: private VERILATOR_INPUTS += tb/signoff/cover_points.sv
$(BUILD)/rtl/covered/build.o: private CPPFLAGS += -DVM_COVERAGE=1
$(BUILD)/tb/covered/bench: $(BUILD)/rtl/verilated_cov.o
