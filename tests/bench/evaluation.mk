# The tables of docs/evaluation.md, which are rewritten in place.

BENCH_STEPS += bench-results bench-never-slower
evaluate = @if test -d "$(DATA)/traces/suite"; \
    then python3 tests/bench/$(1).py $(BUILD)/gfb "$(DATA)" docs/evaluation.md $(2); \
    else echo "There is no $(DATA)/traces/suite, so $@ is skipped"; fi

.PHONY: bench-results bench-never-slower
bench-results: $(BUILD)/gfb ## regenerate the cuts of every policy on the suite in DATA=dir
	$(call evaluate,results)

bench-never-slower: $(BUILD)/gfb ## look for workloads on which full loses to stock: SEED=n
	$(call evaluate,never_slower,$(SEED))
