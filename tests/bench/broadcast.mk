# The reordered broadcast tree against the fixed one; see docs/broadcast.md.

BENCH_STEPS += bench-broadcast
.PHONY: bench-broadcast
bench-broadcast: $(BUILD)/gfb ## compare the measured and the fixed tree of gen:broadcast
	@python3 tests/bench/broadcast.py $(BUILD)/gfb
