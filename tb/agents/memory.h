// Host memory's side of the AXI4 port. Chances are in parts per thousand.
#ifndef GFB_TB_MEMORY_H
#define GFB_TB_MEMORY_H

#include "gfb_pins.h"
#include "random.h"

enum {
    ALWAYS = 1000,
    AXI_SLVERR = 2,
    AXI_DECERR = 3,
    MEMORY_DEPTH = 128,
};

// What a slave may legally wait for before it raises a ready.
enum memory_order {
    MEMORY_ANY_ORDER,
    MEMORY_BOTH_VALIDS,
    MEMORY_ADDRESS_FIRST,
    MEMORY_DATA_FIRST,
    MEMORY_ORDERS,
};

struct memory {
    uint32_t address_stall, data_stall, response_stall, error_chance;
    uint32_t latency; // cycles from a burst's end to its response; at least 1 is taken
    enum memory_order order;
    // The response with this number, counted from 0 at the reset, is `error` unless that is 0.
    uint64_t failing_write;
    uint8_t error;

    struct {
        uint64_t now, addresses, bursts, answers;
        uint64_t due[MEMORY_DEPTH];
        bool responding;
    } state;
};

// Like every agent, drives its inputs for a cycle, and then notes what that cycle's edge will
// complete.
void memory_drive(struct memory *memory, struct random *random, const struct gfb_outputs *out,
                  struct gfb_inputs *in);

#endif
