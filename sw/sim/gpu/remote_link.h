// The link over which the GPU reaches pages in the host's memory. No cache holds them.
#ifndef GFB_SIM_GPU_REMOTE_LINK_H
#define GFB_SIM_GPU_REMOTE_LINK_H

#include <glib.h>
#include <stdint.h>

struct remote_link {
    uint64_t latency_cycles;
    uint32_t core_mhz, mb_per_s;        // a cycle carries mb_per_s / core_mhz bytes
    uint64_t busy_cycle, busy_fraction; // it is taken until then; a fraction is 1 / mb_per_s cycles
};

// Returns the cycle in which the bytes have arrived.
static inline uint64_t remote_link_carry(struct remote_link *link, uint64_t now, uint32_t bytes) {
    if (link->busy_cycle < now) {
        link->busy_cycle = now;
        link->busy_fraction = 0;
    }
    link->busy_fraction += (uint64_t)bytes * link->core_mhz;
    link->busy_cycle += link->busy_fraction / link->mb_per_s;
    link->busy_fraction %= link->mb_per_s;
    return link->busy_cycle + link->latency_cycles;
}

#endif
