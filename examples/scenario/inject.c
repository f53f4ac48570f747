// Injects from C, at a moment that follows from the run: the built-in driver runs unchanged, and
// the block is reset 100 cycles into its first interrupt.
#include <gfb_plugin.h>

struct wrapper {
    struct gfb_driver driver; // first, so that the built-in calls take this as their state
    const struct gfb_simulator *simulator;
    uint32_t interrupts;
};

static const char *start(void *state, const struct gfb_simulator *simulator) {
    struct wrapper *wrapper = state;
    wrapper->simulator = simulator;
    return gfb_built_in_plugin.start(state, simulator);
}

static const char *interrupt(void *state) {
    struct wrapper *wrapper = state;
    const struct gfb_simulator *simulator = wrapper->simulator;
    if (++wrapper->interrupts == 1) {
        const struct gfb_injection reset = {.cycle = simulator->cycle(simulator->host) + 100,
                                            .kind = GFB_INJECT_RESET};
        simulator->inject(simulator->host, &reset);
    }
    return gfb_built_in_plugin.interrupt(state);
}

static const char *recover(void *state) {
    return gfb_built_in_plugin.recover(state);
}

const struct gfb_plugin gfb_plugin = {
    .version = GFB_PLATFORM_VERSION,
    .state_bytes = sizeof(struct wrapper),
    .start = start,
    .interrupt = interrupt,
    .recover = recover,
};
