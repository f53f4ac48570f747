// Twin of rtl/gfb_gatherer.sv: all that lies between the intake and the ring writer.
#ifndef GFB_GATHERER_H
#define GFB_GATHERER_H

#include "gfb_merger.h"
#include "gfb_streams.h"
#include "gfb_timer.h"

struct gfb_gatherer {
    struct gfb_timer timer;
    struct gfb_merger merger;
    struct gfb_streams streams;
    struct gfb_sampler sampler;
    struct gfb_inspectors inspectors;
};

// What the rest of the block shows it.
struct gfb_gatherer_inputs {
    const struct gfb_record *fault;
    bool fatal_in_intake, replay, load;
    bool ring_closed, ring_occupied, fill_reached;
    bool writer_ready, writer_busy;
};

static inline bool gfb_gatherer_ready(const struct gfb_gatherer *gatherer, bool writer_ready) {
    return writer_ready && gatherer->timer.phase != GFB_DRAINING;
}

// Returns the events to count.
uint32_t gfb_gatherer_step(struct gfb_gatherer *gatherer, const struct gfb_config *config,
                           const struct gfb_registers *registers, const struct gfb_inputs *pins,
                           const struct gfb_gatherer_inputs *inputs);

// For `inputs` that last, with no fault, replay or load among them.
uint64_t gfb_gatherer_idle_cycles(const struct gfb_gatherer *gatherer,
                                  const struct gfb_registers *registers,
                                  const struct gfb_gatherer_inputs *inputs);

static inline void gfb_gatherer_skip(struct gfb_gatherer *gatherer, const struct gfb_config *config,
                                     uint64_t cycles) {
    gfb_timer_skip(&gatherer->timer, config, gatherer->inspectors.verdict.coming, cycles);
}

#endif
