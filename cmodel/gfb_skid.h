// Twin of rtl/gfb_skid.sv: a spare place that lets `ready` be a register.
#ifndef GFB_SKID_H
#define GFB_SKID_H

#include "gfb_wires.h"

struct gfb_skid {
    struct gfb_record spare;
};

static inline bool gfb_skid_ready(const struct gfb_skid *skid) {
    return !skid->spare.valid;
}

static inline const struct gfb_record *gfb_skid_output(const struct gfb_skid *skid,
                                                       const struct gfb_record *input) {
    return skid->spare.valid ? &skid->spare : input;
}

static inline void gfb_skid_step(struct gfb_skid *skid, const struct gfb_record *input,
                                 bool output_ready) {
    if (output_ready)
        skid->spare.valid = false;
    else if (!skid->spare.valid)
        skid->spare = *input;
}

#endif
