# The systemc and tlm back ends, built if pkg-config finds SystemC.

SYSTEMC_LIBS := $(shell pkg-config --libs systemc 2>/dev/null)
SYSTEMC_CPPFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags systemc 2>/dev/null))
# The configurations of the pin-level back end. RTL_CONFIGS, if the caller sets it, chooses these
# too. With none, both back ends are left out.
SYSTEMC_CONFIGS ?= $(if $(filter file,$(origin RTL_CONFIGS)),rtx2060 rtx3070 $(CONFIG_NAME),$(RTL_CONFIGS))
SYSTEMC_BUILDS := $(if $(SYSTEMC_LIBS),$(sort $(SYSTEMC_CONFIGS)))
SYSTEMC_OBJECTS := $(call objects,$(wildcard sw/backends/systemc_*.cpp) sw/backends/tlm_backend.cpp)

# $(call parameter_values,FILE) is a shell word: the values of a parameters file, with commas.
parameter_values = "$$(cut -d = -f 2 $(1) | paste -s -d ,)"

$(BUILD)/rtl/systemc_builds.h: $(patsubst %,$(BUILD)/rtl/%/parameters,$(SYSTEMC_BUILDS)) always
	@mkdir -p $(@D)
	@echo '#define SYSTEMC_BUILDS' $(foreach name,$(SYSTEMC_BUILDS), \
	    'X($(name),'$(call parameter_values,$(@D)/$(name)/parameters)')') > $@.new
	@$(replace_if_changed)

$(BUILD)/obj/sw/backends/systemc_backend.o: $(BUILD)/rtl/systemc_builds.h
# Hundreds of port and signal classes, with little to optimise or to debug.
$(BUILD)/obj/sw/backends/systemc_backend.o: private CXXFLAGS += -Og -g0
$(SYSTEMC_OBJECTS): private CPPFLAGS += $(SYSTEMC_CPPFLAGS) -I$(BUILD)/rtl

OBJECTS += $(if $(SYSTEMC_BUILDS),$(SYSTEMC_OBJECTS))
LDLIBS += $(if $(SYSTEMC_BUILDS),$(SYSTEMC_LIBS))
TIDY_FLAGS += $(SYSTEMC_CPPFLAGS)
TIDY_NEEDS += $(BUILD)/rtl/systemc_builds.h
