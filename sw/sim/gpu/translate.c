// Finds the pages of a global access: resident ones go on to the caches, the rest fault.
#include "sim/gpu/cache.h"
#include "sim/gpu/coalescer.h"
#include "sim/gpu/state.h"

static struct allocation *find_allocation(struct gpu *gpu, const struct operation *operation,
                                          uint64_t address) {
    struct allocation **recent = &gpu->recent_allocations[operation - gpu->operations];
    if (!*recent || address - (*recent)->start >= (*recent)->bytes)
        *recent = address_space_find(gpu->space, address);
    return *recent;
}

static uint64_t moved(const struct allocation *allocation, uint64_t address) {
    return allocation ? address - allocation->start + allocation->moved_start : address;
}

bool translate_address(struct gpu *gpu, const struct operation *operation, uint64_t address,
                       uint64_t *page) {
    const struct allocation *allocation = find_allocation(gpu, operation, address);
    *page = moved(allocation, address) >> GFB_PAGE_SHIFT;
    return allocation != NULL;
}

static bool resident_or_fault(struct sm *sm, const struct operation *operation,
                              struct allocation *allocation, uint64_t address) {
    static const enum gfb_access accesses[] = {
        [DIRECTION_LOAD] = GFB_ACCESS_READ,
        [DIRECTION_STORE] = GFB_ACCESS_WRITE,
        [DIRECTION_ATOMIC] = GFB_ACCESS_ATOMIC_STRONG,
    };
    const uint64_t page = (address - allocation->start) >> GFB_PAGE_SHIFT;
    const uint64_t page_bit = UINT64_C(1) << page % 64;
    if (allocation->resident[page / 64] & page_bit)
        return true;
    allocation->demanded[page / 64] |= page_bit;
    micro_tlb_fault(sm->tlb, moved(allocation, address) >> GFB_PAGE_SHIFT,
                    accesses[operation->direction]);
    return false;
}

// The usual access: all lanes close together in one page. Returns false for any other.
static bool translate_compact(struct gpu *gpu, struct sm *sm, struct access *access,
                              struct line_requests *requests, uint64_t *page) {
    const uint64_t first = access->entry[0];
    if ((first & ADDRESS_LIST) || access->entry[1] > SECTOR_BYTES)
        return false;
    struct allocation *allocation = find_allocation(gpu, access->operation, first);
    const uint64_t bytes = (uint64_t)(__builtin_popcount(access->mask) - 1) * access->entry[1] +
                           MAX(1, access->operation->width);
    const uint64_t start = moved(allocation, first);
    *page = start >> GFB_PAGE_SHIFT;
    if (!allocation || first + bytes - allocation->start > allocation->bytes ||
        (start + bytes - 1) >> GFB_PAGE_SHIFT != *page)
        return false;
    if (resident_or_fault(sm, access->operation, allocation, first)) {
        coalesce(requests, start, bytes);
        access->waiting = 0;
    }
    return true;
}

// Returns the page that the SM reports: that of the first lane to fault, or else of the first lane.
uint64_t translate_access(struct gpu *gpu, struct sm *sm, struct access *access, bool first_try,
                          struct line_requests *requests) {
    const struct operation *operation = access->operation;
    uint64_t page = 0;
    if (translate_compact(gpu, sm, access, requests, &page))
        return page;

    const uint32_t tried = access->waiting;
    bool stray = false;
    for (uint32_t rest = tried; rest; rest &= rest - 1) {
        const uint32_t rank = (uint32_t)__builtin_ctz(rest);
        const uint64_t address = lane_address(access->entry, rank);
        struct allocation *allocation = find_allocation(gpu, operation, address);
        stray |= !allocation;
        if (!allocation || resident_or_fault(sm, operation, allocation, address)) {
            coalesce(requests, moved(allocation, address), MAX(1, operation->width));
            access->waiting &= ~(1U << rank);
        }
    }
    gpu->counts.stray_accesses += stray && first_try;
    const uint32_t shown = (uint32_t)__builtin_ctz(access->waiting ? access->waiting : tried);
    translate_address(gpu, operation, lane_address(access->entry, shown), &page);
    return page;
}
