// Runs a generator's program for one warp, a trip through the body at a time.
#ifndef GFB_WORKLOADS_GENERATORS_WARPS_H
#define GFB_WORKLOADS_GENERATORS_WARPS_H

#include "workloads/generators/recipe.h"

struct generated_warp {
    const struct generator *generator;
    size_t step;
    uint64_t first_element;
    uint32_t threads; // the lanes that exist
    uint64_t trips;   // 0 if it leaves at the bounds check
};

// Where the next instruction and the next address go.
struct warp_output {
    struct instruction *instructions;
    uint64_t *addresses;
};

struct generated_warp warp_plan(const struct generator *generator, size_t step, uint64_t block,
                                uint32_t warp);
uint64_t warp_length(const struct generated_warp *warp);

// A warp is its parts in order: the bounds check, then one for each of its trips.
void warp_write_part(const struct generated_warp *warp, uint64_t part, struct warp_output *output);

#endif
