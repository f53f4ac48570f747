#include "gfb_inspectors.h"

#include <stddef.h>

void gfb_inspectors_step(struct gfb_inspectors *inspectors, const struct gfb_config *config,
                         const struct gfb_inputs *inputs, bool dependences, bool replay) {
    inspectors->verdict.coming = inspectors->coming_count != 0;
    inspectors->verdict.unsure = inspectors->unsure_count != 0;
    for (uint32_t word = 0; word * 64 < config->sms; word++) {
        const uint64_t valid = inputs->sm_valid[word];
        uint64_t rest = replay ? UINT64_MAX : valid | inspectors->unsettled[word];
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
