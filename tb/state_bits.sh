#!/bin/sh
# Counts the bits in flip-flops and RAM, for one inspector and for all that is shared, and fails
# above the budget. Usage: state_bits.sh PARAMETERS
set -eu
# shellcheck source=tb/rtl_tools.sh
. tb/rtl_tools.sh

report=$(mktemp)
trap 'rm -f "$report"' EXIT

# Two modules are left: the inspector, and the top with all the rest.
run_yosys "$1" "setattr -mod -set keep_hierarchy 1 A:hdlname=\\gfb_inspector
    proc; flatten; opt -fast; tee -q -o $report stat -width"

awk '
    function budget(name, bits, most) {
        printf "%-15s %6d bits of %5d%s\n", name, bits, most, (bits > most ? ": too many" : "")
        return bits > most
    }
    /^=== / { part = /design hierarchy/ ? "" : /gfb_inspector/ ? "inspector" : "shared" }
    /Number of memory bits:/ { state[part] += $NF }
    $1 ~ /^\$.*(dff|dlatch).*_[0-9]+$/ { width = $1; sub(/.*_/, "", width); state[part] += width * $2 }
    END {
        if (!state["inspector"] || !state["shared"]) {
            print "Yosys found no state in gfb_inspector, or none in gfb" > "/dev/stderr"
            exit 1
        }
        exit budget("each inspector", state["inspector"], 4096) + budget("shared", state["shared"], 65536)
    }' "$report"
