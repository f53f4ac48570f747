#include "gfb_sampler.h"

#include <string.h>

static void hold(struct gfb_sampler *sampler, uint32_t place, struct gfb_sample sample) {
    sampler->held_count += !sampler->held[place];
    sampler->held[place] = true;
    sampler->samples[place] = sample;
}

static void take_pins(struct gfb_sampler *sampler, uint32_t sm, const struct gfb_sm_pins *pins) {
    if (pins->access_valid)
        hold(sampler, 2 * sm,
             (struct gfb_sample){pins->access_page, pins->access_block, (uint16_t)pins->access_pc,
                                 .faulted = pins->access_faulted});
    if (pins->peek_valid)
        hold(sampler, 2 * sm + 1,
             (struct gfb_sample){pins->peek_page, pins->peek_block, (uint16_t)pins->peek_pc,
                                 .peeked = true});
}

static void offer(struct gfb_sampler *sampler, const struct gfb_config *config) {
    sampler->offered = sampler->samples[sampler->turn];
    sampler->offered.page &= gfb_low_bits(config->address_bits - GFB_PAGE_SHIFT);
    sampler->offered.block &= (uint32_t)gfb_low_bits(config->block_bits);
    sampler->offered.pc &= (uint16_t)gfb_low_bits(config->pc_bits);
    sampler->offering = true;
    sampler->held[sampler->turn] = false;
    sampler->held_count--;
}

void gfb_sampler_step(struct gfb_sampler *sampler, const struct gfb_config *config,
                      const struct gfb_inputs *inputs, bool listening, bool ready) {
    if (!listening) {
        if (sampler->held_count)
            memset(sampler->held, 0, sizeof sampler->held);
        sampler->held_count = sampler->turn = 0;
        sampler->offering = false;
        return;
    }
    // The turn passes over empty places even while the offer waits.
    if (sampler->offering && ready) {
        sampler->offering = false;
    } else if (sampler->held_count && !(sampler->offering && sampler->held[sampler->turn])) {
        if (sampler->held[sampler->turn])
            offer(sampler, config);
        sampler->turn = sampler->turn + 1 == 2 * config->sms ? 0 : sampler->turn + 1;
    }
    for (uint32_t word = 0; word * 64 < config->sms; word++) {
        const uint64_t present = gfb_low_bits(config->sms - word * 64);
        for (uint64_t rest = inputs->sm_valid[word] & present; rest; rest &= rest - 1) {
            const uint32_t sm = word * 64 + (uint32_t)__builtin_ctzll(rest);
            take_pins(sampler, sm, &inputs->sm[sm]);
        }
    }
}
