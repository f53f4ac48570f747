// Twin of rtl/gfb_range_builder.sv: joins neighbouring groups that have faults into one range, from
// its first faulted page to its last.
#ifndef GFB_RANGE_BUILDER_H
#define GFB_RANGE_BUILDER_H

#include "gfb_page_map.h"

struct gfb_range_builder {
    struct {
        bool occupied;
        uint8_t entry;
        uint16_t lowest, highest; // pages within the region
    } group;
    bool open;
    uint8_t entry;
    uint16_t first, last;
};

static inline bool gfb_range_builder_busy(const struct gfb_range_builder *builder) {
    return builder->open || builder->group.occupied;
}

// Returns the range that leaves if the builder advances.
struct gfb_record gfb_range_builder_step(struct gfb_range_builder *builder,
                                         const struct gfb_page_map *map, bool advance, bool forget);

#endif
