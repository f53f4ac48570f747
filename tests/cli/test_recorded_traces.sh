#!/bin/bash
# Every trace that DATA/traces/traces.csv lists runs to its end with the counts given there.
source "$(dirname "$0")/common.sh"

list=${DATA:-}/traces/traces.csv
if [[ -f $list ]]; then
    while read -r trace kernels instructions; do
        check "$trace" holds ".kernels == $kernels and .warp_instructions == $instructions" \
            run "$DATA/traces/$trace"
    done < <(python3 -c '
import csv, sys
for row in csv.DictReader(sys.stdin):
    print(row["trace"], row["kernels"], row["warp_instructions"])' < "$list")
else
    skip "recorded traces" "DATA has no traces/traces.csv"
fi
finish
