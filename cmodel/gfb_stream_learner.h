// Twin of rtl/gfb_stream_learner.sv: what one sample does to its instruction's stream.
#ifndef GFB_STREAM_LEARNER_H
#define GFB_STREAM_LEARNER_H

#include "gfb_sampler.h"

// Lengths are in groups. A stream given by the driver has `used` + 1 groups in each of `reach` + 1
// runs from `top`, with `seen` groups between them.
struct gfb_stream {
    uint64_t top; // the highest group touched
    uint16_t pc;
    uint16_t seen; // bit n: the group n below the top has been touched
    uint8_t used;  // how many groups have been touched
    uint8_t reach; // how far below the top the first of them lies
    uint8_t fresh; // 4 bits: how far below the top it has missed since the last replay
    uint8_t until; // how far the top has to go before the hint is renewed; 0 for never
    bool faulted;  // it has really faulted, and not just been peeked at
};

// A bit for each stream.
struct gfb_stream_flags {
    uint64_t learned, given;
    uint64_t due;   // it has missed since the last replay
    uint64_t moved; // it has risen or faulted since its last hint, or was given since the launch
};

// Returns whether the stream wants its hint renewed.
bool gfb_stream_learn(struct gfb_stream *stream, struct gfb_stream_flags *flags, uint64_t bit,
                      const struct gfb_config *config, const struct gfb_sample *sample);

static inline uint64_t gfb_group_mask(const struct gfb_config *config) {
    return gfb_low_bits(config->address_bits - GFB_PAGE_SHIFT - GFB_GROUP_SHIFT);
}

#endif
