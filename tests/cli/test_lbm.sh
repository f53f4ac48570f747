#!/bin/bash
# The lattice Boltzmann example and its generator, as far as they need no GPU.
source "$(dirname "$0")/common.sh"

reference_is_a_parabola() {
    cp -R "$root/examples/lbm" . && MAKEFLAGS='' make -s -C lbm
}

# Four time steps of a lattice that fits bring in the same bytes, however they are launched.
moves_both_lattices_once() {
    holds ".kernels == $((4 / $1)) and .migrated_bytes == 2 * 9 * 256 * 64 * 4" \
        run "gen:lbm,width=256,height=64,fuse=$1,steps=$((4 / $1))" --policy floor
}

check "the reference is within 1% of Poiseuille's profile" reference_is_a_parabola
for fuse in 1 4; do
    check "gen:lbm,fuse=$fuse runs and moves both lattices once" moves_both_lattices_once "$fuse"
done
finish
