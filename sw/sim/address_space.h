// Allocations and where their pages are. A workload's addresses are moved so that each allocation
// starts a 2 MiB region; the GPU, the block and the driver see only moved addresses.
#ifndef GFB_SIM_ADDRESS_SPACE_H
#define GFB_SIM_ADDRESS_SPACE_H

#include "workloads/workload.h"

// The bit arrays cover whole regions.
struct allocation {
    uint64_t start, bytes; // in the workload's addresses
    uint64_t moved_start;
    uint64_t *resident; // a bit a page, from the first: it is on the GPU
    uint64_t *demanded; // a bit a page: the GPU has faulted on it since it was last resident
    uint64_t *on_host;  // a bit a page: it has been on the host, so moving it takes a copy
};

struct address_space;

// Moved addresses stay below 2^address_bits.
struct address_space *address_space_create(uint32_t address_bits);
void address_space_destroy(struct address_space *space);

// Fails if the bytes overlap an allocation or find no room. `bytes` is not 0.
struct allocation *address_space_allocate(struct address_space *space, uint64_t start,
                                          uint64_t bytes, GError **error);
void address_space_free(struct address_space *space, struct allocation *allocation);

// The allocation that holds a workload's address, or NULL. Valid until the next host event.
struct allocation *address_space_find(struct address_space *space, uint64_t address);

// The same, or else the next allocation above the address.
struct allocation *address_space_find_from(struct address_space *space, uint64_t address);

// The allocation that holds a page of the moved addresses, or NULL.
struct allocation *address_space_find_moved(struct address_space *space, uint64_t page);

uint64_t allocation_pages(const struct allocation *allocation);
uint64_t allocation_regions(const struct allocation *allocation);

#endif
