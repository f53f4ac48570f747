#include "gfb_stream_learner.h"

enum {
    NEAR = 16, // groups on either side of the top that belong to the stream
    MOST_FRESH = 15
};

static uint32_t greater(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static void set_flag(uint64_t *flags, uint64_t bit, bool value) {
    *flags = value ? *flags | bit : *flags & ~bit;
}

// Halving both keeps the density, and lets old evidence fade.
static void count(struct gfb_stream *stream, uint32_t used, uint32_t reach) {
    const bool halve = used > UINT8_MAX || reach > UINT8_MAX;
    stream->used = (uint8_t)(used >> halve);
    stream->reach = (uint8_t)(reach >> halve);
}

static bool rise(struct gfb_stream *stream, uint32_t step, bool still_due) {
    const uint32_t fresh = still_due ? stream->fresh + step : 0;
    const bool passed_mark = stream->until != 0 && step >= stream->until;
    stream->seen = (uint16_t)(stream->seen << step | 1);
    stream->fresh = (uint8_t)(fresh > MOST_FRESH ? MOST_FRESH : fresh);
    stream->until = (uint8_t)(step >= stream->until ? 0 : stream->until - step);
    count(stream, stream->used + 1U, stream->reach + step);
    return passed_mark;
}

static void fill_in(struct gfb_stream *stream, uint32_t depth, bool miss, bool due) {
    count(stream, stream->used + (stream->seen >> depth & 1 ? 0U : 1U),
          greater(stream->reach, depth));
    stream->seen |= (uint16_t)(1U << depth);
    if (miss)
        stream->fresh = (uint8_t)greater(due ? stream->fresh : 0, depth);
}

bool gfb_stream_learn(struct gfb_stream *stream, struct gfb_stream_flags *flags, uint64_t bit,
                      const struct gfb_config *config, const struct gfb_sample *sample) {
    const uint64_t group = sample->page >> GFB_GROUP_SHIFT;
    const uint64_t above = (group - stream->top) & gfb_group_mask(config);
    const uint64_t below = -above & gfb_group_mask(config);
    const bool miss = sample->faulted || sample->peeked;
    const bool due = flags->due & bit;
    const bool own = (flags->learned & bit) && stream->pc == sample->pc;
    if (flags->given & bit)
        return false;

    if (own && (above < NEAR || below < NEAR)) {
        const bool rises = below >= NEAR;
        bool renewal = false;
        if (rises) {
            renewal = rise(stream, (uint32_t)above, miss && due) && !sample->faulted;
            stream->top = group;
        } else {
            fill_in(stream, (uint32_t)below, miss, due);
        }
        if (rises || sample->faulted)
            flags->moved |= bit;
        stream->faulted |= sample->faulted;
        set_flag(&flags->due, bit, miss || (due && !rises));
        return renewal;
    }

    const bool higher = above <= gfb_group_mask(config) / 2;
    if (own ? miss || (!due && higher) : miss && !due) {
        // Misses far apart in one deferral are a gather or a wide stride, so it starts out sparse.
        *stream = (struct gfb_stream){.top = group,
                                      .pc = sample->pc,
                                      .seen = 1,
                                      .used = 1,
                                      .reach = due ? UINT8_MAX : 0,
                                      .faulted = sample->faulted};
        flags->learned |= bit;
        flags->moved |= bit;
        set_flag(&flags->due, bit, miss);
    }
    return false;
}
