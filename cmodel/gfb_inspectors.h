// Twin of rtl/gfb_inspectors.sv: an inspector for each SM, and their joint verdict.
#ifndef GFB_INSPECTORS_H
#define GFB_INSPECTORS_H

#include "gfb_inspector.h"

struct gfb_verdict {
    bool coming; // an access has just faulted, or a faulted warp has another before it blocks
    bool unsure; // some warp is not known to be blocked
};

struct gfb_inspectors {
    struct gfb_verdict verdict;
    uint32_t coming_count, unsure_count;
    uint64_t unsettled[GFB_MAX_SMS / 64]; // those that a step would change
    struct gfb_inspector each[GFB_MAX_SMS];
};

static inline bool gfb_inspectors_settled(const struct gfb_inspectors *inspectors) {
    return !gfb_any_sm(inspectors->unsettled) &&
           inspectors->verdict.coming == (inspectors->coming_count != 0) &&
           inspectors->verdict.unsure == (inspectors->unsure_count != 0);
}

void gfb_inspectors_step(struct gfb_inspectors *inspectors, const struct gfb_config *config,
                         const struct gfb_inputs *inputs, bool dependences, bool replay);

#endif
