/* The processor's RAM. It begins with the 32 registers, of which x2 is the stack. */
RAM_BYTES = 8K;
ENTRY(start)
SECTIONS {
    .image 0 : {
        LONG(0) LONG(0) LONG(RAM_BYTES)
        . = 32 * 4;
        KEEP(*(.start))
        *(.text* .rodata* .srodata* .data* .sdata* .sbss* .bss*)
        ASSERT(. + 512 <= RAM_BYTES, "the firmware leaves too little room for its stack");
        . = RAM_BYTES;
    } =0
    /DISCARD/ : { *(.eh_frame* .comment .riscv.attributes) }
}
