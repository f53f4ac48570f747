// Twin of rtl/gfb_sampler.sv: keeps each SM's latest access and peek, and offers them in turn.
#ifndef GFB_SAMPLER_H
#define GFB_SAMPLER_H

#include "gfb_wires.h"

struct gfb_sample {
    uint64_t page;
    uint32_t block;
    uint16_t pc;
    bool faulted, peeked;
};

// An SM's access has place 2 * sm, and its peek the next.
struct gfb_sampler {
    bool offering;
    struct gfb_sample offered;
    uint32_t turn, held_count;
    bool held[2 * GFB_MAX_SMS];
    struct gfb_sample samples[2 * GFB_MAX_SMS];
};

static inline bool gfb_sampler_empty(const struct gfb_sampler *sampler) {
    return !sampler->offering && sampler->held_count == 0;
}

// While `listening` is low it forgets all that it holds.
void gfb_sampler_step(struct gfb_sampler *sampler, const struct gfb_config *config,
                      const struct gfb_inputs *inputs, bool listening, bool ready);

#endif
