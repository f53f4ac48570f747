// Seeded traffic on every interface of a block with all its features on, made by the bench's
// agents.
#ifndef GFB_TESTS_TRAFFIC_H
#define GFB_TESTS_TRAFFIC_H

#include "agents/host.h"
#include "agents/memory.h"
#include "agents/sm_source.h"

#include <glib.h>

struct traffic {
    struct gfb_config config;
    struct random random;
    struct memory memory;
    struct host host;
    struct fault_source faults;
    struct sm_source sms;
    struct gfb_inputs in;
    uint64_t cycle;
};

// The rates are faults, and SMs that act, in a thousand cycles. Free it with g_free().
struct traffic *traffic_new(const struct gfb_config *config, uint64_t seed, uint32_t fault_rate,
                            uint32_t sm_rate);

// The inputs for the cycle that shows `out`. The first cycle is a reset.
const struct gfb_inputs *traffic_next(struct traffic *traffic, const struct gfb_outputs *out);

#endif
