// Twin of rtl/gfb_hint_planner.sv: the groups that one stream hints, one a cycle.
#ifndef GFB_HINT_PLANNER_H
#define GFB_HINT_PLANNER_H

#include "gfb_grid.h"
#include "gfb_stream_learner.h"

enum gfb_planner_phase {
    GFB_PLANNER_DONE,
    GFB_PLANNER_RUN,  // groups known to be wanted
    GFB_PLANNER_GAP,  // between the runs of a given stream
    GFB_PLANNER_LEAD, // groups that the stream's past has paid for
};

struct gfb_hint_planner {
    uint8_t phase;
    uint64_t group;
    uint8_t run_left, runs_left;
    uint8_t unspent; // used groups that have yet to earn their credit
    uint8_t toll_left, lead;
    int16_t balance;
};

static inline bool gfb_hint_planner_emits(const struct gfb_hint_planner *planner) {
    return planner->phase == GFB_PLANNER_RUN ||
           (planner->phase == GFB_PLANNER_LEAD && planner->balance >= 0 && planner->toll_left == 0);
}

void gfb_hint_planner_start(struct gfb_hint_planner *planner, const struct gfb_stream *stream,
                            bool given, bool due, const struct gfb_grid *grid, uint32_t hint_ctrl);
void gfb_hint_planner_step(struct gfb_hint_planner *planner, const struct gfb_stream *stream,
                           const struct gfb_grid *grid, uint32_t hint_ctrl);

#endif
