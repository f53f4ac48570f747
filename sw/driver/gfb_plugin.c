// This driver as the simulator calls it, whether it is linked in or loaded.
#include "gfb_plugin.h"

static const char *reason(enum gfb_result result) {
    return result == GFB_OK ? NULL : gfb_result_text(result);
}

static const char *start(void *state, const struct gfb_simulator *simulator) {
    return reason(gfb_driver_start(state, simulator->platform, simulator->settings));
}

static const char *interrupt(void *state) {
    return reason(gfb_driver_interrupt(state));
}

static const char *recover(void *state) {
    return reason(gfb_driver_recover(state));
}

static const char *prefetch(void *state, uint32_t context, uint64_t first_page,
                            uint64_t last_page) {
    gfb_driver_prefetch(state, context, first_page, last_page);
    return NULL;
}

const struct gfb_plugin gfb_built_in_plugin = {
    .version = GFB_PLATFORM_VERSION,
    .state_bytes = sizeof(struct gfb_driver),
    .start = start,
    .interrupt = interrupt,
    .recover = recover,
    .prefetch = prefetch,
};
