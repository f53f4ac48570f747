// A simulation summed into a fixed number of bins, which double in width as the run outgrows them.
#ifndef GFB_CLI_REPORTS_PROFILE_H
#define GFB_CLI_REPORTS_PROFILE_H

#include "sim/listener.h"

enum {
    PROFILE_BINS = 1024,
    PROFILE_ROWS = 128, // of addresses, which double in the same way
};

enum series {
    SERIES_FAULTS,
    SERIES_DEFERRAL_CYCLES,
    SERIES_BATCH_CYCLES,
    SERIES_BATCH_STARTS,
    SERIES_STALLED_WARP_CYCLES,
    SERIES_COUNT,
};

enum mark {
    MARK_HINT,
    MARK_FAULT,
    MARK_COUNT,
};

typedef unsigned __int128 row_set; // a bit for each of PROFILE_ROWS

struct profile_bin {
    uint64_t sums[SERIES_COUNT];
    row_set marks[MARK_COUNT];
};

struct profile {
    struct listener listener; // first, so that a listener is its profile
    unsigned cycle_shift;     // a bin is 1 << cycle_shift cycles
    unsigned page_shift;      // a row is 1 << page_shift pages
    uint64_t highest_page;    // of those marked
    uint64_t stalled_warps, stalled_since;
    struct profile_bin bins[PROFILE_BINS];
};

void profile_start(struct profile *profile);

// Widens the bins and the rows until they reach this cycle and this page.
void profile_cover(struct profile *profile, uint64_t cycle, uint64_t page);

#endif
