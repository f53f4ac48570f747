# shellcheck shell=bash
# What the tests of the gfb command share. A script calls `check` for each case, then `finish`.
set -uo pipefail

gfb=$(realpath "${BUILD:-build}/gfb")
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
cases=0

# Workloads that take a moment each.
export small=gen:stream,size=1MiB
export saxpy=$root/examples/traces/saxpy

gfb() {
    "$gfb" "$@"
}

# check NAME COMMAND...: one case, which passes if the command succeeds.
check() {
    local name=$1 output
    shift
    cases=$((cases + 1))
    if output=$("$@" 2>&1); then
        echo "ok $cases - $name"
    else
        echo "not ok $cases - $name"
        echo "# ${output//$'\n'/$'\n'# }"
    fi
}

skip() {
    cases=$((cases + 1))
    echo "ok $cases - $1 # SKIP $2"
}

finish() {
    echo "1..$cases"
}

# refuses TEXT ARGUMENT...: gfb exits with 1, and prints nothing but one line of error with TEXT.
refuses() {
    local text=$1 status
    shift
    gfb "$@" > stdout 2> stderr
    status=$?
    cat stdout stderr
    [[ $status == 1 && ! -s stdout && $(wc -l < stderr) == 1 && $(< stderr) == "gfb: "*"$text"* ]]
}

# same_output ARGUMENT... -- ARGUMENT...: both runs of gfb succeed and print the same.
same_output() {
    local first=()
    while [[ $1 != -- ]]; do
        first+=("$1")
        shift
    done
    shift
    gfb "${first[@]}" > first && gfb "$@" > second && [[ -s first ]] && diff first second
}

# holds FILTER ARGUMENT...: the jq filter is true of what gfb prints with --json.
holds() {
    local filter=$1
    shift
    gfb "$@" --json | tee json && jq --exit-status "$filter" json
}

# prints PATTERN ARGUMENT...: gfb succeeds, and a line of its output matches.
prints() {
    local pattern=$1
    shift
    gfb "$@" | tee stdout && grep -Eq -- "$pattern" stdout
}
