# The fuzz targets. `make test` replays their corpus; the fuzzer needs the sanitized build.

FUZZ_OBJECTS := $(call objects,$(filter-out %/fuzzer.c %/test_corpus.c,$(wildcard tests/fuzz/*.c)))
CORPUS_TEST := $(BUILD)/tests/fuzz/test_corpus

$(CORPUS_TEST): LDLIBS += -lcmocka
$(BUILD)/tests/fuzz/fuzzer: private LDFLAGS += -fsanitize=fuzzer
$(CORPUS_TEST) $(BUILD)/tests/fuzz/fuzzer: $(BUILD)/%: $(BUILD)/obj/%.o $(FUZZ_OBJECTS) $(OBJECTS) \
    $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)

TESTS += $(CORPUS_TEST)

# A second build, by clang with AddressSanitizer and UBSan, in which any finding ends the program.
# It also counts edges for libFuzzer, which costs the tests little and saves a third build.
SANITIZED := $(BUILD)/sanitized
SANITIZERS := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
    -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls
# Built by clang, Verilator's run-time library needs libatomic.
make_sanitized = LDLIBS=-latomic $(MAKE) $(PARALLEL) --silent BUILD=$(SANITIZED) CC=clang CXX=clang++ WARNINGS= \
    RTL_CONFIGS= OPTIMIZE="-O1 -gline-tables-only $(SANITIZERS)"
# GLib's own allocator would hide errors. No test takes the status 99 for a refusal.
SANITIZER_SETTINGS := G_SLICE=always-malloc ASAN_OPTIONS=exitcode=99 \
    UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
FUZZ_SECONDS ?= 20

# Those that need the rtl or SystemC back ends cannot run there. Programs are paths within a build.
NOT_SANITIZED := %/test_backends %/test_backends.sh %/test_systemc_pins %/test_systemc.sh
SANITIZED_PROGRAMS = $(filter-out $(NOT_SANITIZED),tb/hx8k/bench \
    $(patsubst $(BUILD)/%,%,$(UNIT_TESTS) $(COSIM_TESTS) $(CORPUS_TEST)))
SANITIZED_SCRIPTS = $(filter-out $(NOT_SANITIZED),$(wildcard tests/cli/test_*.sh)) \
    tests/drivers/test_advice.sh tests/drivers/test_injection.sh tests/fpga/test_commands.sh

.PHONY: signoff-sanitize signoff-fuzz
signoff-sanitize signoff-fuzz: RUN_TESTS = env -u DATA $(SANITIZER_SETTINGS) \
    BUILD=$(abspath $(SANITIZED)) python3 tests/run_tests.py --jobs $(JOBS)

signoff-sanitize: ## sign-off: the tests of all C under AddressSanitizer and UBSan
	@scripts/install-tools.sh build test signoff
	@$(make_sanitized) $(addprefix $(SANITIZED)/,gfb $(SANITIZED_PROGRAMS))
	@$(call tap_step,sanitize,$(SANITIZED_PROGRAMS:%=$(SANITIZED)/%) $(SANITIZED_SCRIPTS))

signoff-fuzz: ## sign-off: libFuzzer on every parser, for FUZZ_SECONDS=n each
	@scripts/install-tools.sh build test signoff
	@$(make_sanitized) $(SANITIZED)/tests/fuzz/fuzzer
	@export FUZZ_SECONDS=$(FUZZ_SECONDS); \
	    $(call tap_step,fuzz,tests/fuzz/fuzz.sh,fuzz_targets fuzz_runs)
