// Which stalled accesses a command of the block cancels. All others are replayed.
#ifndef GFB_SIM_GPU_CANCEL_H
#define GFB_SIM_GPU_CANCEL_H

#include "gfb_pins.h"

// `access` stalls in the micro-TLB of `port`, and would fault again.
bool command_cancels(const struct gfb_outputs *block, uint32_t port,
                     const struct gfb_fault_pins *access);

#endif
