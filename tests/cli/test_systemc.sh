#!/bin/bash
# The systemc and tlm back ends give the C model's counts.
source "$(dirname "$0")/common.sh"

# One command reuses one SystemC platform for all its simulations, from several threads.
for backend in systemc tlm; do
    for gpu in rtx2060 rtx3070; do
        comparison=(compare "$small" --gpu "$gpu" --host fast --policies "defer,full" --jobs 2 --csv)
        check "$backend equals model on $gpu" \
            same_output "${comparison[@]}" -- "${comparison[@]}" --backend "$backend"
    done
done

run=(run "$saxpy" --host fast --json)
check "systemc equals model on a recorded trace" \
    same_output "${run[@]}" -- "${run[@]}" --backend systemc

comparison=(compare "$root"/examples/traces/*/ --policies full --csv)
check "tlm equals model on every example trace" \
    same_output "${comparison[@]}" -- "${comparison[@]}" --backend tlm

run=(run "$saxpy" --host fast --policy stock --set ring_entries=16 --set writes_in_flight=2 --json)
check "tlm equals model when the ring overflows" \
    same_output "${run[@]}" -- "${run[@]}" --backend tlm

# A burst of several beats is collected before it crosses the socket, so it ends a little later.
run=(run "$saxpy" --set axi_data_bits=32)
cycles=$(gfb "${run[@]}" --json | jq .cycles)
check "tlm is within 1% on a narrow bus" \
    holds ".cycles / $cycles - 1 | fabs < 0.01" "${run[@]}" --backend tlm

check "two sets of block parameters in one command are refused" \
    refuses "a command of its own" compare "$small" --policies full:map_entries=8 --backend tlm
check "systemc names the configurations that it holds" \
    refuses "holds rtx2060, rtx3070" run "$small" --set map_entries=8 --backend systemc
finish
