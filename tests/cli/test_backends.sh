#!/bin/bash
# The RTL and the C model give the same counts at the full sizes.
source "$(dirname "$0")/common.sh"

for gpu in rtx2060 rtx3070; do
    for host in fast linux; do
        comparison=(compare "$small" --gpu "$gpu" --host "$host" --policies "defer,full" --csv)
        check "rtl equals model on $gpu with host $host" \
            same_output "${comparison[@]}" -- "${comparison[@]}" --backend rtl
    done
    run=(run "$saxpy" --gpu "$gpu" --host fast --json)
    check "rtl equals model on $gpu with a recorded trace" \
        same_output "${run[@]}" -- "${run[@]}" --backend rtl
done
finish
