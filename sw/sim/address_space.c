#include "sim/address_space.h"

#include "common/error.h"
#include "driver/gfb_page_mask.h"

#include <inttypes.h>

static const uint64_t region_bytes = (uint64_t)GFB_REGION_PAGES * GFB_PAGE_BYTES;
static const uint64_t largest_allocation_bytes = UINT64_C(1) << 42;

struct span {
    uint64_t start, end;
    struct allocation *allocation;
};

struct address_space {
    GArray *original, *moved; // of disjoint spans, in order
    uint64_t moved_limit;
    uint64_t next_moved; // freed addresses rest as long as they can, since stale packets name them
};

static const struct span *span_at(const GArray *spans, guint index) {
    return index < spans->len ? &g_array_index(spans, struct span, index) : NULL;
}

static guint first_ending_after(const GArray *spans, uint64_t address) {
    guint low = 0;
    guint high = spans->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(spans, struct span, middle).end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct allocation *holder(const GArray *spans, uint64_t address) {
    const struct span *span = span_at(spans, first_ending_after(spans, address));
    return span && span->start <= address ? span->allocation : NULL;
}

static void insert(GArray *spans, struct span span) {
    g_array_insert_val(spans, first_ending_after(spans, span.start), span);
}

static void release(struct allocation *allocation) {
    g_free(allocation->resident);
    g_free(allocation->demanded);
    g_free(allocation->on_host);
    g_free(allocation);
}

struct address_space *address_space_create(uint32_t address_bits) {
    struct address_space *space = g_new(struct address_space, 1);
    *space = (struct address_space){
        .original = g_array_new(false, false, sizeof(struct span)),
        .moved = g_array_new(false, false, sizeof(struct span)),
        .moved_limit = UINT64_C(1) << MIN(address_bits, 47), // canonical on any host
        .next_moved = region_bytes,
    };
    return space;
}

void address_space_destroy(struct address_space *space) {
    for (guint index = 0; index < space->original->len; index++)
        release(g_array_index(space->original, struct span, index).allocation);
    g_array_unref(space->original);
    g_array_unref(space->moved);
    g_free(space);
}

// An unmapped region after each allocation keeps a stream that runs off one out of the next.
static uint64_t after_gap(uint64_t end) {
    return (end + region_bytes - 1) / region_bytes * region_bytes + region_bytes;
}

// The first place from `start` on that has room, or 0.
static uint64_t find_room(const struct address_space *space, uint64_t start, uint64_t bytes) {
    guint index = first_ending_after(space->moved, start - region_bytes);
    for (const struct span *span = span_at(space->moved, index);
         span && span->start < after_gap(start + bytes); span = span_at(space->moved, ++index))
        start = after_gap(span->end);
    return start + bytes <= space->moved_limit ? start : 0;
}

static bool check_new(struct address_space *space, uint64_t start, uint64_t bytes, GError **error) {
    if (bytes > largest_allocation_bytes || bytes > UINT64_MAX - start)
        return fail(error, "the allocation at 0x%" PRIx64 " is over 4 TiB or wraps around", start);
    const struct allocation *next = address_space_find_from(space, start);
    if (next && next->start < start + bytes)
        return fail(error, "the allocation at 0x%" PRIx64 " overlaps the one at 0x%" PRIx64, start,
                    next->start);
    return true;
}

struct allocation *address_space_allocate(struct address_space *space, uint64_t start,
                                          uint64_t bytes, GError **error) {
    if (!check_new(space, start, bytes, error))
        return NULL;
    uint64_t moved_start = find_room(space, space->next_moved, bytes);
    if (!moved_start)
        moved_start = find_room(space, region_bytes, bytes);
    if (!moved_start) {
        fail(error, "the allocation at 0x%" PRIx64 " does not fit in the block's address_bits",
             start);
        return NULL;
    }
    space->next_moved = after_gap(moved_start + bytes);

    struct allocation *allocation = g_new(struct allocation, 1);
    *allocation = (struct allocation){.start = start, .bytes = bytes, .moved_start = moved_start};
    uint64_t words = allocation_regions(allocation) * GFB_MASK_WORDS;
    allocation->resident = g_new0(uint64_t, words);
    allocation->demanded = g_new0(uint64_t, words);
    allocation->on_host = g_new0(uint64_t, words);
    insert(space->original, (struct span){start, start + bytes, allocation});
    insert(space->moved, (struct span){moved_start, moved_start + bytes, allocation});
    return allocation;
}

void address_space_free(struct address_space *space, struct allocation *allocation) {
    g_array_remove_index(space->original, first_ending_after(space->original, allocation->start));
    g_array_remove_index(space->moved, first_ending_after(space->moved, allocation->moved_start));
    release(allocation);
}

struct allocation *address_space_find(struct address_space *space, uint64_t address) {
    return holder(space->original, address);
}

struct allocation *address_space_find_from(struct address_space *space, uint64_t address) {
    const struct span *span =
        span_at(space->original, first_ending_after(space->original, address));
    return span ? span->allocation : NULL;
}

struct allocation *address_space_find_moved(struct address_space *space, uint64_t page) {
    return holder(space->moved, page * GFB_PAGE_BYTES);
}

uint64_t allocation_pages(const struct allocation *allocation) {
    return (allocation->bytes + GFB_PAGE_BYTES - 1) / GFB_PAGE_BYTES;
}

uint64_t allocation_regions(const struct allocation *allocation) {
    return (allocation->bytes + region_bytes - 1) / region_bytes;
}
