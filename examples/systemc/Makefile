RTL := $(shell pkg-config --variable=rtldir gfb)
CXXFLAGS += -std=c++17 $(shell pkg-config --cflags gfb systemc)
LDLIBS += $(shell pkg-config --libs gfb systemc)

.PHONY: run
run: bench obj_dir/Vgfb
	./bench > model.log
	obj_dir/Vgfb | diff model.log -
	cat model.log

obj_dir/Vgfb: bench.cpp
	verilator --sc --exe --build --top-module gfb -f $(RTL)/gfb.f \
	    $(addprefix -G,$(file < $(RTL)/ulx3s.parameters)) $< \
	    -CFLAGS '-DUSE_RTL $(CXXFLAGS)' -LDFLAGS '$(LDLIBS)' -MAKEFLAGS OPT_FAST=-O0 > /dev/null
