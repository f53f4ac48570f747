#!/bin/bash
# The assertions pass on the GPU model's traffic, and each fires when its rule is broken.
source "$(dirname "$0")/../cli/common.sh"

cd "$root" || exit
ulimit -c 0
mapfile -t rules < <(sed -n 's/.*error("\([a-z_]*\):.*/\1/p' tb/assertions/*.sv)

watched() {
    "${gfb%/*}/assertions/gfb" run --gpu rtx3070 --set sms=4 "$@"
}

fires() {
    local output
    ! output=$(BREAK_RULE=$1 watched gen:stencil,width=1024,height=64 2>&1) || return
    echo "$output"
    [[ $output == *"Assertion failed"*": $1: "* ]]
}

check "Verilator binds them to gfb" verilator --lint-only -Wall --assert --top-module gfb \
    -f rtl/gfb.f -f tb/assertions/assertions.f
check "Icarus elaborates them" iverilog -g2012 -t null -s gfb_gpu_assertions \
    tb/assertions/gfb_{sm,port,gpu}_assertions.sv
check "they pass on a stencil" watched gen:stencil,width=1024,height=64
check "they pass on random accesses, with no deferral" watched gen:random,size=4MiB,lookups=4096 --policy stock
check "they pass through errors and a reset" watched "$small" --scenario examples/scenario/errors.csv
for trace in ${ASSERTION_TRACES:-examples/traces/crop}; do
    check "they pass on $trace" watched "$trace"
done
for rule in "${rules[@]}"; do
    check "$rule fires" fires "$rule"
done
finish
