// Allocations and where their pages are. A workload's addresses are moved so that each allocation
// starts a 2 MiB region; the GPU, the block and the driver see only moved addresses.
#ifndef GFB_SIM_ADDRESS_SPACE_H
#define GFB_SIM_ADDRESS_SPACE_H

#include "workloads/workload.h"

struct allocation {
    uint64_t start, bytes; // in the workload's addresses
    uint64_t moved_start;
    uint64_t *resident; // a bit a page, from the first: it is on the GPU
    uint64_t *demanded; // a bit a page: the GPU has faulted on it since it was last resident
};

struct address_space;

// The allocation that holds a workload's address, or NULL. Valid until the next host event.
struct allocation *address_space_find(struct address_space *space, uint64_t address);

#endif
