// The tags of a set-associative cache of 128-byte lines in 32-byte sectors.
#ifndef GFB_SIM_CACHE_H
#define GFB_SIM_CACHE_H

#include <glib.h>
#include <stdint.h>

enum {
    LINE_BYTES = 128,
    SECTOR_BYTES = 32,
    LINE_SECTORS = LINE_BYTES / SECTOR_BYTES,
    CACHE_WAYS = 8,
};

// Kept small and apart from the arrival times: the simulator's speed is set by its own cache
// misses.
struct cache_set {
    uint64_t tags[CACHE_WAYS]; // the line's number plus one, so that zero is empty
    uint64_t last_arrival;     // of any sector
    uint32_t recency;          // a way in each nibble, the latest lowest, XORed with 0..7
    uint8_t present[CACHE_WAYS], dirty[CACHE_WAYS]; // a bit a sector
};

struct set_arrivals {
    uint64_t cycles[CACHE_WAYS][LINE_SECTORS]; // of the sectors that are present
};

struct cache {
    struct cache_set *sets;
    struct set_arrivals *arrivals;
    uint32_t set_count;
};

struct cache_place {
    struct cache_set *set;
    uint64_t *arrivals; // by sector
    uint32_t way;
    uint8_t evicted_dirty;
};

// Spreads strided lines evenly over `count` places, as the hardware's address hashes do.
static inline uint32_t spread(uint64_t line, uint32_t count) {
    return (uint32_t)(((line * UINT64_C(0x9E3779B97F4A7C15)) >> 32) * count >> 32);
}

// Has the simulator's own processor start to fetch what cache_claim() will read.
static inline void cache_expect(const struct cache *cache, uint64_t line) {
    const struct cache_set *set = &cache->sets[spread(line, cache->set_count)];
    __builtin_prefetch(set->tags);
    __builtin_prefetch(set->dirty);
}

// Finds a line, or puts it with no sectors in place of the least recently used.
static inline struct cache_place cache_claim(const struct cache *cache, uint64_t line) {
    const uint32_t ways_in_order = 0x76543210;
    const uint32_t index = spread(line, cache->set_count);
    struct cache_set *set = &cache->sets[index];
    const uint32_t order = set->recency ^ ways_in_order;
    uint32_t shift = 0;
    while (shift < 4 * (CACHE_WAYS - 1) && set->tags[order >> shift & 7] != line + 1)
        shift += 4;

    const uint32_t way = order >> shift & 7;
    struct cache_place place = {set, cache->arrivals[index].cycles[way], way, 0};
    const uint32_t newer = (1U << shift) - 1;
    set->recency = ((order & ~newer << 4) | (order & newer) << 4 | place.way) ^ ways_in_order;
    if (set->tags[place.way] != line + 1) {
        place.evicted_dirty = set->dirty[place.way];
        set->tags[place.way] = line + 1;
        set->present[place.way] = set->dirty[place.way] = 0;
    }
    return place;
}

static inline uint8_t cache_missing(struct cache_place place, uint8_t sectors) {
    return sectors & (uint8_t)~place.set->present[place.way];
}

static inline void cache_fill(struct cache_place place, uint8_t sectors, uint64_t cycle) {
    place.set->present[place.way] |= sectors;
    place.set->last_arrival = MAX(place.set->last_arrival, cycle);
    for (uint32_t rest = sectors; rest; rest &= rest - 1)
        place.arrivals[__builtin_ctz(rest)] = cycle;
}

// When the last of these present sectors arrives, or `least` if that is later.
static inline uint64_t cache_arrival(struct cache_place place, uint8_t sectors, uint64_t least) {
    if (place.set->last_arrival > least)
        for (uint32_t rest = sectors; rest; rest &= rest - 1)
            least = MAX(least, place.arrivals[__builtin_ctz(rest)]);
    return least;
}

#endif
