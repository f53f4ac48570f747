// The firmware's entry and I/O on fpga/rtl/demo_cpu.sv. The RAM's image zeroes the variables, and
// presets the stack pointer, since the registers are in that RAM.
#include "firmware/firmware.h"

#define IO_BUS ((volatile uint32_t *)0x40000)

uint32_t machine_read(struct machine *machine, uint32_t address) {
    (void)machine;
    return IO_BUS[address];
}

void machine_write(struct machine *machine, uint32_t address, uint32_t value) {
    (void)machine;
    IO_BUS[address] = value;
}

__attribute__((section(".start"), noreturn)) void start(void) {
    static struct firmware firmware;
    firmware_start(&firmware, 0);
    for (;;)
        firmware_step(&firmware);
}
