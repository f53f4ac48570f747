#include "sim/gpu/coalescer.h"

#include "sim/gpu/cache.h"

enum {
    BANKS = 32,
    BANK_BYTES = 4,
};

static void add_sectors(struct line_requests *requests, uint64_t line, uint8_t sectors) {
    for (uint32_t back = 1; back <= requests->count; back++) {
        struct line_request *request = &requests->lines[requests->count - back];
        if (request->line == line) {
            request->sectors |= sectors;
            return;
        }
    }
    if (requests->count < MAX_LINE_REQUESTS)
        requests->lines[requests->count++] = (struct line_request){line, sectors};
}

void coalesce(struct line_requests *requests, uint64_t address, uint64_t bytes) {
    const uint64_t last = address + bytes - 1;
    uint32_t sectors = 0xFU << (address % LINE_BYTES / SECTOR_BYTES) & 0xF;
    for (uint64_t line = address / LINE_BYTES; line < last / LINE_BYTES; line++) {
        add_sectors(requests, line, (uint8_t)sectors);
        sectors = 0xF;
    }
    sectors &= (2U << (last % LINE_BYTES / SECTOR_BYTES)) - 1;
    add_sectors(requests, last / LINE_BYTES, (uint8_t)sectors);
}

// A bank for each sector of a line; lines go in order until one finds a bank taken.
uint32_t l1_passes(const struct line_requests *requests) {
    uint32_t passes = 1, taken = 0;
    for (uint32_t i = 0; i < requests->count; i++) {
        const uint32_t banks = requests->lines[i].sectors;
        passes += (taken & banks) != 0;
        taken = (taken & banks) ? banks : taken | banks;
    }
    return passes;
}

uint32_t shared_memory_passes(const uint64_t *entry, uint32_t mask, uint32_t width) {
    const uint32_t lanes = (uint32_t)__builtin_popcount(mask);
    if (!(entry[0] & ADDRESS_LIST) && entry[1] <= MAX(width, BANK_BYTES))
        return MAX(1, (uint32_t)entry[1] * lanes / (BANKS * BANK_BYTES));

    uint8_t depth[BANKS] = {0};
    uint32_t words[BANKS][WARP_LANES];
    uint32_t passes = 1;
    for (uint32_t rank = 0; rank < lanes; rank++) {
        const uint32_t word = (uint32_t)(lane_address(entry, rank) / BANK_BYTES);
        const uint32_t bank = word % BANKS;
        uint32_t seen = 0;
        while (seen < depth[bank] && words[bank][seen] != word)
            seen++;
        if (seen == depth[bank]) { // lanes that read one word share a pass
            words[bank][depth[bank]++] = word;
            passes = MAX(passes, depth[bank]);
        }
    }
    return passes;
}
