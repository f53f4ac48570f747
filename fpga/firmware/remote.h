// Hosted mode: carries out the requests of frame.h.
#ifndef GFB_FPGA_REMOTE_H
#define GFB_FPGA_REMOTE_H

#include "firmware/frame.h"
#include "firmware/machine.h"

// Starts out zeroed.
struct remote {
    struct frame_reader reader;
    bool in_session;
    uint32_t sequence;
    uint32_t request[REQUEST_WORDS + 1];
};

void remote_take(struct remote *remote, struct machine *machine, uint32_t byte);

#endif
