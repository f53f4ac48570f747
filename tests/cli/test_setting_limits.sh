#!/bin/bash
# At either end of its range, each setting gives a whole run or one line of refusal.
source "$(dirname "$0")/common.sh"

tiny=gen:stream,size=64KiB
instructions=$(gfb run "$tiny" --json | jq .warp_instructions)

survives() {
    local policy=$1 key=$2 value
    shift 2
    for value in "$@"; do
        local run=(run "$tiny" --policy "$policy" --set "$key=$value")
        holds ".warp_instructions == $instructions" "${run[@]}" || refuses "" "${run[@]}" || return
    done
}

while read -r key least greatest; do
    case $key in
    timer_*) policy=timer ;;
    quiet_*) policy=quiet ;;
    *) policy=full ;;
    esac
    check "$key at $least and $greatest" survives "$policy" "$key" "$least" "$greatest"
done < <(gfb settings | sed -En 's/^  (\w+) +\w+  (\w+)(\.\.|, )(\w+).*/\1 \2 \4/p')
finish
