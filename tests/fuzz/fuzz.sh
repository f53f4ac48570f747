#!/bin/bash
# Runs libFuzzer on each target for FUZZ_SECONDS. New inputs and findings stay in the build folder.
source "$(dirname "$0")/../cli/common.sh"

kept=${gfb%/*}/corpus
# Leaks are looked for once, at the end. A small quarantine saves most of the page faults.
export TMPDIR=$scratch ASAN_OPTIONS=${ASAN_OPTIONS:-}:quarantine_size_mb=16

fuzz() {
    mkdir -p "$kept/$1"
    FUZZ_TARGET=$1 "${gfb%/*}/tests/fuzz/fuzzer" -max_total_time="${FUZZ_SECONDS:?}" -timeout=20 \
        -rss_limit_mb=2048 -print_final_stats=1 -verbosity=0 -detect_leaks=0 -artifact_prefix="$kept/$1-" \
        "$kept/$1" "$root/tests/fuzz/corpus/$1" 2>&1 | tee log
}

for target in ${FUZZ_TARGETS:-$(ls "$root/tests/fuzz/corpus")}; do
    check "$target" fuzz "$target"
    echo "# figure fuzz_targets 1"
    sed -n 's/^stat::number_of_executed_units: */# figure fuzz_runs /p' log
done
finish
