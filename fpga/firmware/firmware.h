// What the board's processor runs. The twin runs the same code natively.
//
// The board starts in stand-alone mode. A frame's END byte, which no terminal sends, turns it over
// to the host, and it takes itself back after a long silence.
#ifndef GFB_FPGA_FIRMWARE_H
#define GFB_FPGA_FIRMWARE_H

#include "firmware/console.h"
#include "firmware/remote.h"

enum {
    HOST_SILENCE_TICKS = 8000
};

// Starts out zeroed.
struct firmware {
    struct machine *machine;
    bool hosted;
    uint32_t rest_began, rest_ticks;
    struct remote remote;
    struct console console;
};

void firmware_start(struct firmware *firmware, struct machine *machine);

// Takes one byte or does one batch's work. Returns false if there was nothing to do.
bool firmware_step(struct firmware *firmware);

#endif
