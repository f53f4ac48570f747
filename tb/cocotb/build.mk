# Checks by other people's tools: cocotbext-axi under Icarus, and the newest Verilator and Yosys.

NEWEST_TOOLS ?= $(BUILD)/newest
CONDA ?= $(shell command -v micromamba || command -v mamba)

$(NEWEST_TOOLS)/environment.yml: tb/cocotb/environment.yml
	@echo "Installing the tools of $< in $(@D)"
	@$(or $(CONDA),$(error Install micromamba, which fetches the tools of $< from conda-forge)) \
	    create --yes --quiet --prefix $(abspath $(@D)) --file $<
	@cp $< $@

TESTS += tb/cocotb/bus_models.sh
TEST_NEEDS += $(BUILD)/rtl/hx8k/parameters
export VENV

.PHONY: signoff-outside
signoff-outside: ## sign-off: outside bus models, the newest linters and the GPU-side assertions
	@scripts/install-tools.sh build test
	@$(MAKE) $(PARALLEL) --silent $(VENV)/requirements.txt $(NEWEST_TOOLS)/environment.yml \
	    $(NAMED_CONFIGS:%=$(BUILD)/rtl/%/parameters) $(ASSERTIONS)/gfb
	@export NEWEST_TOOLS=$(abspath $(NEWEST_TOOLS)) \
	    COCOTB_CONFIGS="hx8k rtx3070" COCOTB_SCENARIOS=all \
	    ASSERTION_TRACES="$(wildcard examples/traces/*)"; \
	    $(call tap_step,outside,$(wildcard tb/cocotb/*.sh) tests/assertions/test_assertions.sh)
