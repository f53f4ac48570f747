#include "gfb_inspectors.h"

#include <stddef.h>

// Those of a word's valid SMs whose pins matter.
static uint64_t heeded(const struct gfb_inspectors *inspectors, const struct gfb_config *config,
                       const struct gfb_inputs *inputs, uint32_t word) {
    uint64_t bits = 0;
    for (uint64_t rest = inputs->sm_valid[word]; rest; rest &= rest - 1) {
        const uint32_t sm = word * 64 + (uint32_t)__builtin_ctzll(rest);
        bits |= (uint64_t)gfb_inspector_heeds(&inspectors->each[sm], config, &inputs->sm[sm])
                << sm % 64;
    }
    return bits;
}

void gfb_inspectors_step(struct gfb_inspectors *inspectors, const struct gfb_config *config,
                         const struct gfb_inputs *inputs, bool dependences, bool replay) {
    inspectors->verdict.coming = inspectors->coming_count != 0;
    inspectors->verdict.unsure = inspectors->unsure_count != 0;
    for (uint32_t word = 0; word * 64 < config->sms; word++) {
        const uint64_t valid = inputs->sm_valid[word];
        uint64_t rest =
            replay ? UINT64_MAX
                   : heeded(inspectors, config, inputs, word) | inspectors->unsettled[word];
        uint64_t unsettled = 0;
        for (rest &= gfb_low_bits(config->sms - word * 64); rest; rest &= rest - 1) {
            const uint32_t sm = word * 64 + (uint32_t)__builtin_ctzll(rest);
            const uint64_t bit = rest & -rest;
            struct gfb_inspector *inspector = &inspectors->each[sm];
            inspectors->coming_count -= inspector->coming;
            inspectors->unsure_count -= inspector->unsure;
            const bool moving = gfb_inspector_step(
                inspector, config, valid & bit ? &inputs->sm[sm] : NULL, dependences, replay);
            unsettled |= (uint64_t)moving << sm % 64;
            inspectors->coming_count += inspector->coming;
            inspectors->unsure_count += inspector->unsure;
        }
        inspectors->unsettled[word] = unsettled;
    }
}
