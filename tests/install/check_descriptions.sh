#!/bin/bash
# check_descriptions.sh TOOLS PREFIX: gives the installed FuseSoC core and IP-XACT component to
# their examples. `make lint` runs it, since that installs the Python tools.
set -euo pipefail
tools=$(realpath "$1")
data=$(realpath "$2")/share/gfb
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset MAKEFLAGS

lint_core() {
    XDG_CACHE_HOME=$scratch "$tools/fusesoc" --cores-root "$data" run --target lint "$@" > log 2>&1 ||
        { cat log && false; }
}

lint_core gfb:gfb:gfb --PORTS 3
lint_core soc
"$tools/python" "$data/examples/ipxact/summary.py" "$data/gfb.xml" > summary
grep -qx 's_axil has 21 ports' summary
grep -qx "'h2c PUT" summary
