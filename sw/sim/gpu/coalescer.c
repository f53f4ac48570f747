#include "sim/gpu/coalescer.h"

enum {
    BANKS = 32,
    BANK_BYTES = 4,
};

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

// Whether each bank is asked for one word at most, as is usual.
static bool has_no_conflict(const uint64_t *entry, uint32_t lanes) {
    uint32_t words[WARP_LANES], last_asked[BANKS];
    for (uint32_t rank = 0; rank < lanes; rank++) {
        words[rank] = (uint32_t)(lane_address(entry, rank) / BANK_BYTES);
        last_asked[words[rank] % BANKS] = words[rank];
    }
    uint32_t differences = 0;
    for (uint32_t rank = 0; rank < lanes; rank++)
        differences |= last_asked[words[rank] % BANKS] ^ words[rank];
    return differences == 0;
}

uint32_t shared_memory_passes(const uint64_t *entry, uint32_t mask, uint32_t width) {
    const uint32_t lanes = (uint32_t)__builtin_popcount(mask);
    if (!(entry[0] & ADDRESS_LIST) && entry[1] <= MAX(width, BANK_BYTES))
        return MAX(1, (uint32_t)entry[1] * lanes / (BANKS * BANK_BYTES));

    if (has_no_conflict(entry, lanes))
        return 1;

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
