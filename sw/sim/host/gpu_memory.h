// Which pages take up the GPU's memory, region by region. It knows nothing of time: each change
// returns the work that it took. Pages are those of the moved addresses.
#ifndef GFB_SIM_GPU_MEMORY_H
#define GFB_SIM_GPU_MEMORY_H

#include "driver/gfb_platform.h"
#include "sim/address_space.h"

struct page_work {
    uint32_t pages, copied_pages;
    bool opens_region; // the first pages to move in this region in this batch
    bool first_use;    // of the region, or the first since its eviction
};

struct gpu_memory;

struct gpu_memory *gpu_memory_create(struct address_space *space, uint64_t capacity_pages);
void gpu_memory_destroy(struct gpu_memory *memory);

// These do what their namesakes in gfb_platform.h say; a region is named by its first page.
// Pages that are present, unallocated or beyond the room are not moved.
uint64_t gpu_memory_free_pages(const struct gpu_memory *memory);
struct gfb_residency gpu_memory_residency(struct gpu_memory *memory, uint64_t first_page);
struct page_work gpu_memory_move(struct gpu_memory *memory, uint64_t first_page,
                                 const struct gfb_page_mask *pages);
bool gpu_memory_region_by_age(struct gpu_memory *memory, uint32_t place, uint64_t *first_page);
struct page_work gpu_memory_evict(struct gpu_memory *memory, uint64_t first_page);

// Makes the pages moved in this batch resident, and returns how many the batch moved.
uint64_t gpu_memory_end_batch(struct gpu_memory *memory);

// The host touches bytes of the workload's addresses. That takes even pages still on their way.
void gpu_memory_host_access(struct gpu_memory *memory, uint64_t address, uint64_t bytes);

// Call before the allocation is freed.
void gpu_memory_forget(struct gpu_memory *memory, struct allocation *allocation);

// The part of one of an allocation's bit arrays that describes its `index`-th region.
static inline struct gfb_page_mask *region_bits(uint64_t *bits, uint64_t index) {
    return (struct gfb_page_mask *)&bits[index * GFB_MASK_WORDS];
}

static inline uint64_t region_first_page(const struct allocation *allocation, uint64_t index) {
    return allocation->moved_start / GFB_PAGE_BYTES + index * GFB_REGION_PAGES;
}

#endif
