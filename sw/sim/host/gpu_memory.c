#include "sim/host/gpu_memory.h"

// Exists from the first move into it until its allocation is freed.
struct region {
    uint64_t first_page;
    struct allocation *allocation;
    uint64_t index; // within the allocation
    struct gfb_page_mask arriving;
    uint32_t present_pages; // resident and arriving
    uint64_t last_batch;    // in which pages moved
    bool in_use;
    GList age; // in the memory's queue while present_pages is not 0
};

struct gpu_memory {
    struct address_space *space;
    GHashTable *regions;
    GQueue by_age;
    uint64_t free_pages;
    uint64_t batch, batch_pages;
};

struct gpu_memory *gpu_memory_create(struct address_space *space, uint64_t capacity_pages) {
    struct gpu_memory *memory = g_new(struct gpu_memory, 1);
    *memory = (struct gpu_memory){
        .space = space,
        .regions = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
        .free_pages = capacity_pages,
        .batch = 1,
    };
    return memory;
}

void gpu_memory_destroy(struct gpu_memory *memory) {
    g_hash_table_destroy(memory->regions);
    g_free(memory);
}

uint64_t gpu_memory_free_pages(const struct gpu_memory *memory) {
    return memory->free_pages;
}

static struct region *find_region(struct gpu_memory *memory, uint64_t first_page) {
    return g_hash_table_lookup(memory->regions, &first_page);
}

// NULL outside every allocation, as when one was freed while the driver was at work.
static struct region *open_region(struct gpu_memory *memory, uint64_t first_page) {
    struct region *region = find_region(memory, first_page);
    struct allocation *allocation = address_space_find_moved(memory->space, first_page);
    if (region || !allocation || first_page % GFB_REGION_PAGES != 0)
        return region;
    region = g_new(struct region, 1);
    *region = (struct region){
        .first_page = first_page,
        .allocation = allocation,
        .index = (first_page - region_first_page(allocation, 0)) / GFB_REGION_PAGES,
        .age.data = region,
    };
    g_hash_table_insert(memory->regions, &region->first_page, region);
    return region;
}

static struct gfb_page_mask present_in(const struct region *region) {
    struct gfb_page_mask present = *region_bits(region->allocation->resident, region->index);
    gfb_mask_add(&present, &region->arriving);
    return present;
}

// Those of an allocation's pages `first` to `last` that are in its `index`-th region.
static struct gfb_page_mask pages_in(uint64_t index, uint64_t first, uint64_t last) {
    uint64_t base = index * GFB_REGION_PAGES;
    struct gfb_page_mask pages = {{0}};
    gfb_mask_add_range(&pages, (uint32_t)(MAX(first, base) - base),
                       (uint32_t)MIN(last - base, GFB_REGION_PAGES - 1));
    return pages;
}

struct gfb_residency gpu_memory_residency(struct gpu_memory *memory, uint64_t first_page) {
    const struct region *region = find_region(memory, first_page);
    if (!region)
        return (struct gfb_residency){0};
    return (struct gfb_residency){present_in(region), gfb_mask_count(&region->arriving) > 0};
}

static bool opens_region(const struct gpu_memory *memory, struct region *region) {
    bool opens = region->last_batch != memory->batch;
    region->last_batch = memory->batch;
    return opens;
}

struct page_work gpu_memory_move(struct gpu_memory *memory, uint64_t first_page,
                                 const struct gfb_page_mask *pages) {
    struct region *region = open_region(memory, first_page);
    if (!region)
        return (struct page_work){0};
    struct gfb_page_mask moved =
        pages_in(region->index, 0, allocation_pages(region->allocation) - 1);
    struct gfb_page_mask present = present_in(region);
    gfb_mask_intersect(&moved, pages);
    gfb_mask_remove(&moved, &present);
    gfb_mask_keep_lowest(&moved, memory->free_pages);
    struct page_work work = {.pages = gfb_mask_count(&moved)};
    if (work.pages == 0)
        return work;

    if (region->present_pages > 0)
        g_queue_unlink(&memory->by_age, &region->age);
    g_queue_push_tail_link(&memory->by_age, &region->age);
    gfb_mask_add(&region->arriving, &moved);
    region->present_pages += work.pages;
    memory->free_pages -= work.pages;
    memory->batch_pages += work.pages;

    gfb_mask_intersect(&moved, region_bits(region->allocation->on_host, region->index));
    work.copied_pages = gfb_mask_count(&moved);
    work.opens_region = opens_region(memory, region);
    work.first_use = !region->in_use;
    region->in_use = true;
    return work;
}

// The regions that this batch moved pages into are the youngest.
uint64_t gpu_memory_end_batch(struct gpu_memory *memory) {
    for (GList *link = memory->by_age.tail; link; link = link->prev) {
        struct region *region = link->data;
        if (region->last_batch != memory->batch)
            break;
        gfb_mask_add(region_bits(region->allocation->resident, region->index), &region->arriving);
        gfb_mask_remove(region_bits(region->allocation->demanded, region->index),
                        &region->arriving);
        region->arriving = (struct gfb_page_mask){{0}};
    }
    uint64_t pages = memory->batch_pages;
    memory->batch_pages = 0;
    memory->batch++;
    return pages;
}

bool gpu_memory_region_by_age(struct gpu_memory *memory, uint32_t place, uint64_t *first_page) {
    const struct region *region = g_queue_peek_nth(&memory->by_age, place);
    if (region)
        *first_page = region->first_page;
    return region != NULL;
}

// Returns how many of the pages were present.
static uint32_t remove_pages(struct gpu_memory *memory, struct region *region,
                             const struct gfb_page_mask *pages) {
    struct gfb_page_mask removed = present_in(region);
    gfb_mask_intersect(&removed, pages);
    uint32_t count = gfb_mask_count(&removed);
    gfb_mask_remove(region_bits(region->allocation->resident, region->index), &removed);
    gfb_mask_remove(&region->arriving, &removed);
    region->present_pages -= count;
    memory->free_pages += count;
    if (count > 0 && region->present_pages == 0)
        g_queue_unlink(&memory->by_age, &region->age);
    return count;
}

struct page_work gpu_memory_evict(struct gpu_memory *memory, uint64_t first_page) {
    struct region *region = find_region(memory, first_page);
    if (!region || region->present_pages == 0)
        return (struct page_work){0};
    struct gfb_page_mask present = present_in(region);
    gfb_mask_add(region_bits(region->allocation->on_host, region->index), &present);
    uint32_t count = remove_pages(memory, region, &present);
    region->in_use = false;
    return (struct page_work){count, count, .opens_region = opens_region(memory, region)};
}

static void put_on_host(struct gpu_memory *memory, struct allocation *allocation, uint64_t first,
                        uint64_t last) {
    for (uint64_t index = first / GFB_REGION_PAGES; index <= last / GFB_REGION_PAGES; index++) {
        struct gfb_page_mask pages = pages_in(index, first, last);
        gfb_mask_add(region_bits(allocation->on_host, index), &pages);
        struct region *region = find_region(memory, region_first_page(allocation, index));
        if (region)
            remove_pages(memory, region, &pages);
    }
}

void gpu_memory_host_access(struct gpu_memory *memory, uint64_t address, uint64_t bytes) {
    uint64_t end = address + MIN(bytes, UINT64_MAX - address);
    while (address < end) {
        struct allocation *allocation = address_space_find_from(memory->space, address);
        if (!allocation || allocation->start >= end)
            return;
        uint64_t first_byte = MAX(address, allocation->start) - allocation->start;
        uint64_t last_byte = MIN(end - allocation->start, allocation->bytes) - 1;
        put_on_host(memory, allocation, first_byte / GFB_PAGE_BYTES, last_byte / GFB_PAGE_BYTES);
        address = allocation->start + allocation->bytes;
    }
}

void gpu_memory_forget(struct gpu_memory *memory, struct allocation *allocation) {
    for (uint64_t index = 0; index < allocation_regions(allocation); index++) {
        uint64_t first_page = region_first_page(allocation, index);
        struct region *region = find_region(memory, first_page);
        if (!region)
            continue;
        struct gfb_page_mask present = present_in(region);
        remove_pages(memory, region, &present);
        g_hash_table_remove(memory->regions, &first_page);
    }
}
