# Unit tests, test scripts and the demo.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
TEST_SUPPORT := $(BUILD)/libgfb_test_support.a

$(TEST_SUPPORT): $(call objects,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
	@mkdir -p $(@D)
	rm -f $@
	$(AR) rcs $@ $^

$(UNIT_TESTS): LDLIBS += -lcmocka
$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(OBJECTS) $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)
