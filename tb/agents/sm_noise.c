#include "sm_source.h"

#include <glib.h>

// Mostly one of a few registers, so that dependences are common.
static uint16_t any_operand(struct random *random) {
    return (uint16_t)(random_bits(random, 2) << 8 | random_magnitude(random, 8));
}

// Mostly small, so that table entries get hit again.
static uint64_t any_page(const struct gfb_config *config, struct random *random) {
    return RANDOM_PICK(random, 0, 1, 1, 1) ? random_magnitude(random, 11)
                                           : random_bits(random, 64) & page_mask(config);
}

void sm_noise(struct gfb_sm_pins *pins, const struct gfb_config *config, struct random *random) {
    uint32_t warp_bits = g_bit_storage(config->warps - 1);
    pins->live = random_bits(random, config->warps);
    pins->barrier = random_bits(random, config->warps);
    pins->access_valid = random_bits(random, 1);
    pins->access_faulted = random_bits(random, 1);
    pins->access_warp = (uint8_t)random_bits(random, warp_bits);
    pins->access_destination = any_operand(random);
    pins->access_pc = random_magnitude(random, config->pc_bits);
    pins->access_block = random_magnitude(random, config->block_bits);
    pins->access_page = any_page(config, random);
    pins->window_valid = random_bits(random, 1);
    pins->window_first = random_bits(random, 1);
    pins->window_warp = (uint8_t)random_bits(random, warp_bits);
    pins->window_lanes = random_magnitude(random, 32);
    for (uint32_t slot = 0; slot < config->slots; slot++) {
        pins->window_class[slot] = (uint8_t)random_bits(random, 3);
        for (size_t i = 0; i < GFB_OPERANDS; i++)
            pins->window_operands[slot][i] = any_operand(random);
    }
    pins->peek_valid = random_bits(random, 1);
    pins->peek_pc = random_magnitude(random, config->pc_bits);
    pins->peek_block = random_magnitude(random, config->block_bits);
    pins->peek_page = any_page(config, random);
}
