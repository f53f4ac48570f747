# Simulated batches and times beside those of real GPUs; see docs/fault-accuracy.md.

REAL_FAULT_RUNS = $(DATA)/facts/real-fault-runs.csv

BENCH_STEPS += bench-fault-accuracy
.PHONY: bench-fault-accuracy
bench-fault-accuracy: $(BUILD)/gfb ## set stock on linux beside the profiled runs in DATA=dir
	@if test -f "$(REAL_FAULT_RUNS)"; \
	then python3 tests/bench/fault_accuracy.py $(BUILD)/gfb "$(REAL_FAULT_RUNS)"; \
	else echo "There is no $(REAL_FAULT_RUNS), so fault accuracy is skipped"; fi
