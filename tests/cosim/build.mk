# Tests of the model's wrappers and checkpoints.

TRAFFIC_OBJECTS := $(call objects,tests/cosim/traffic.c $(wildcard tb/agents/*.c))
COSIM_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/cosim/test_*.c))
TLM_TEST := $(BUILD)/tests/cosim/test_tlm

$(BUILD)/obj/tests/cosim/%.o: private CPPFLAGS += -Itb -I$(PACKAGE) $(SYSTEMC_CPPFLAGS)
$(BUILD)/obj/tests/cosim/test_tlm.o: private CXXFLAGS += -O0
$(BUILD)/obj/tests/cosim/test_tlm.o: $(PACKAGE)/gfb_configs.h

$(COSIM_TESTS): LDLIBS += -lcmocka
$(COSIM_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(TRAFFIC_OBJECTS) $(OBJECTS) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)

$(TLM_TEST): LDLIBS += $(SYSTEMC_LIBS)
$(TLM_TEST): $(BUILD)/obj/tests/cosim/test_tlm.o $(MODEL_LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

TESTS += $(COSIM_TESTS) $(TLM_TEST)
TIDY_FLAGS += -Itests/cosim
