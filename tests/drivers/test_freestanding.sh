#!/bin/bash
# The driver builds for a bare 32-bit RISC-V, and needs nothing but the compiler's own helpers.
source "$(dirname "$0")/../cli/common.sh"

# C lets a freestanding compiler call the mem functions; the rest are 64-bit arithmetic.
helpers='^(mem(cpy|set|move|cmp)|__[a-z]+[sd]i[23])$'

stands_alone() {
    rm -f ./*.o
    clang --target=riscv32-unknown-elf -march="$1" "$2" -std=c11 -ffreestanding -nostdlibinc \
        -Wall -Wextra -Wconversion -Werror -I"$root/cmodel" -c "$root"/sw/driver/*.c &&
        ld.lld --relocatable ./*.o -o driver.elf && nm driver.elf > symbols || return
    grep -q ' T gfb_driver_interrupt$' symbols &&
        ! awk '$1 == "U" { print $2 }' symbols | grep -Ev "$helpers" &&
        ! grep -E ' [BbDdCSsGg] ' symbols
}

check "rv32i without optimisation: no stray symbol and no variable" stands_alone rv32i -O0
check "rv32imac at -O2: no stray symbol and no variable" stands_alone rv32imac -O2
finish
