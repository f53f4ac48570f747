// Turns the addresses of a warp's lanes into cache lines, or into passes over shared memory's
// banks.
#ifndef GFB_SIM_COALESCER_H
#define GFB_SIM_COALESCER_H

#include "sim/gpu/memory.h"

enum {
    MAX_LINE_REQUESTS = 2 * WARP_LANES, // a lane may straddle two lines
};

struct line_requests {
    uint32_t count;
    struct line_request lines[MAX_LINE_REQUESTS];
};

// Adds the sectors that hold `bytes` from `address`.
void coalesce(struct line_requests *requests, uint64_t address, uint64_t bytes);

// The cycles that an access spends in L1's banks, or in shared memory's.
uint32_t l1_passes(const struct line_requests *requests);
uint32_t shared_memory_passes(const uint64_t *entry, uint32_t mask, uint32_t width);

#endif
