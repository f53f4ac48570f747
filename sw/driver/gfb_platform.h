// All that a driver needs from the machine around it. Calls are synchronous and may take time;
// each gets `host` as its first argument. Pages are numbered by address / GFB_PAGE_BYTES.
#ifndef GFB_PLATFORM_H
#define GFB_PLATFORM_H

#include "gfb_page_mask.h"
#include "gfb_parser.h"

enum {
    GFB_PLATFORM_VERSION = 1
};

struct gfb_region {
    uint64_t first_page; // a multiple of GFB_REGION_PAGES
    uint32_t context;
};

struct gfb_allocation {
    uint64_t first_page, last_page;
    bool read_only;
};

struct gfb_residency {
    struct gfb_page_mask present; // on the GPU, or on their way there in this batch
    bool arriving;                // this batch has moved some of them
};

struct gfb_platform {
    uint32_t version; // GFB_PLATFORM_VERSION
    void *host;

    // Zeroed memory that the block can write, aligned to 4 KiB on its bus.
    uint64_t ring_address;
    uint32_t ring_entries;

    // Accesses take effect in the order of the calls, and after earlier ring accesses.
    uint32_t (*read_register)(void *host, uint32_t offset);
    void (*write_register)(void *host, uint32_t offset, uint32_t value);

    // entry_valid includes the read barrier that makes the rest of a valid entry safe to read.
    bool (*entry_valid)(void *host, uint32_t index);
    void (*read_entry)(void *host, uint32_t index, uint32_t words[GFB_ENTRY_WORDS]);
    void (*clear_valid)(void *host, uint32_t index);

    uint64_t (*now_ns)(void *host);

    // Entries are read and pages are moved between these two. end_batch returns once the moved
    // pages are mapped on the GPU.
    void (*begin_batch)(void *host);
    void (*end_batch)(void *host);

    bool (*find_allocation)(void *host, uint32_t context, uint64_t page,
                            struct gfb_allocation *allocation);
    void (*residency)(void *host, struct gfb_region region, struct gfb_residency *residency);

    // How many more pages fit on the GPU.
    uint64_t (*free_pages)(void *host);
    // The pages must be allocated, absent, and no more than free_pages.
    void (*move_pages)(void *host, struct gfb_region region, const struct gfb_page_mask *pages);

    // Lists the regions that have pages present, by their last move_pages; place 0 is the oldest.
    bool (*region_by_age)(void *host, uint32_t place, struct gfb_region *region);
    // Sends all of a region's pages to the host at once. None may be arriving.
    void (*evict)(void *host, struct gfb_region region);
};

#endif
