#include "gfb_counters.h"

void gfb_counters_write(struct gfb_counters *counters, const struct gfb_write *write) {
    if (gfb_ones_written(write, GFB_REG_COUNTER_CLEAR) & GFB_COUNTER_CLEAR_ALL_MASK)
        *counters = (struct gfb_counters){0};
}

uint32_t gfb_counters_read(const struct gfb_counters *counters, const struct gfb_config *config,
                           uint32_t offset) {
    if (offset < GFB_REG_COUNT_FAULTS || offset > GFB_REG_COUNT_WAITED_CYCLES)
        return 0;
    return counters->counts[(offset - GFB_REG_COUNT_FAULTS) / 4] &
           (uint32_t)gfb_low_bits(config->counter_bits);
}
