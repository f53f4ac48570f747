// Twin of rtl/gfb_inspector.sv: whether one SM's warps can still fault before they block.
#ifndef GFB_INSPECTOR_H
#define GFB_INSPECTOR_H

#include "gfb_wires.h"

struct gfb_inspector {
    // A bit for each warp.
    uint64_t runnable, full, blocked, eager;
    bool coming, unsure;

    struct {
        bool valid;
        uint8_t warp;
        uint64_t registers;
    } fault;
    struct {
        bool valid, first;
        uint8_t warp;
        uint8_t accesses, barriers, turns; // a bit a slot
        uint64_t registers[GFB_MAX_SLOTS];
    } beat;
    struct {
        bool valid, first;
        uint8_t warp;
        uint8_t accesses, stalls, turns;
    } checked;
    bool undecided;

    uint8_t fault_counts[GFB_MAX_WARPS];
    uint64_t waiting_registers[GFB_MAX_WARPS]; // meaningless while the warp's count is 0
};

static inline uint8_t gfb_warp_index(const struct gfb_config *config, uint8_t warp) {
    return warp & (uint8_t)(UINT32_MAX >> __builtin_clz((config->warps - 1) | 1));
}

static inline uint64_t gfb_runnable_warps(const struct gfb_config *config,
                                          const struct gfb_sm_pins *pins) {
    return pins->live & ~pins->barrier & gfb_low_bits(config->warps);
}

// Whether a step with these pins can differ from one without. It has no branch to mispredict.
static inline bool gfb_inspector_heeds(const struct gfb_inspector *inspector,
                                       const struct gfb_config *config,
                                       const struct gfb_sm_pins *pins) {
    return (inspector->runnable != gfb_runnable_warps(config, pins)) |
           (pins->access_valid & pins->access_faulted) |
           (pins->window_valid &
            (inspector->fault_counts[gfb_warp_index(config, pins->window_warp)] != 0));
}

// `pins` is NULL while the SM's valid bit is low. Returns false once a further step without pins
// would change nothing.
bool gfb_inspector_step(struct gfb_inspector *inspector, const struct gfb_config *config,
                        const struct gfb_sm_pins *pins, bool dependences, bool replay);

#endif
