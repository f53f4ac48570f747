// Packs one access's addresses in the form that workload.h describes.
#ifndef GFB_WORKLOADS_ADDRESS_ENTRY_H
#define GFB_WORKLOADS_ADDRESS_ENTRY_H

#include "workloads/workload.h"

// `entry` holds an address for each of `lanes`, and has room for two. Returns its words.
static inline uint32_t pack_addresses(uint64_t *entry, uint32_t lanes) {
    uint64_t stride = lanes > 1 ? entry[1] - entry[0] : 0;
    for (uint32_t rank = 2; rank < lanes; rank++) {
        if (entry[rank] - entry[rank - 1] != stride) {
            entry[0] |= ADDRESS_LIST;
            return lanes;
        }
    }
    entry[1] = stride;
    return 2;
}

#endif
