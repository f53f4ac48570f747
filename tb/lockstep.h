// The RTL and the model on the same inputs, compared on every output in every cycle.
#ifndef GFB_TB_LOCKSTEP_H
#define GFB_TB_LOCKSTEP_H

#include "backends/rtl.h"
#include "backends/waveform.h"

struct lockstep {
    struct rtl rtl;
    struct gfb_model *model;
    struct gfb_pin_table pins;
    struct waveform *waveform;
    uint64_t cycle;

    // While set, the model takes its idle cycles in one gfb_model_skip(). The RTL takes them all.
    bool skipping;
    uint64_t skippable, postponed, skipped;
};

// With `waves`, writes WAVES.pins.vcd (both sets of outputs) and WAVES.rtl.vcd (every signal).
bool lockstep_open(struct lockstep *pair, const struct rtl_build *build, uint32_t seed,
                   const char *waves, GError **error);
bool lockstep_close(struct lockstep *pair, GError **error);

// Compares this cycle's outputs, then clocks both.
void lockstep_step(struct lockstep *pair, const struct gfb_inputs *inputs);

#endif
