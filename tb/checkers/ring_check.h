// Follows the ring from the two buses: each record goes to the next slot, no unread one is
// overwritten, PUT exposes only what memory has acknowledged, and the flags tell the truth.
#ifndef GFB_TB_RING_CHECK_H
#define GFB_TB_RING_CHECK_H

#include "shadow.h"

struct ring_check {
    bool enabled;
    bool draining; // disabled, but earlier writes may still come
    // The driver has broken a rule: it moved GET past PUT, or enabled a draining ring. Nothing is
    // promised until it has disabled the ring and waited.
    bool abused;
    uint32_t base_words[2], entries;
    uint32_t get, put, next_slot;
    bool failed;      // a write has failed, and the driver has not yet cleared the flag
    bool may_restart; // so the next write may go back to PUT
    bool may_have_overflowed;
    uint64_t overflow_owed_since; // a fault is missing, and only an overflow can explain it

    uint64_t exposed; // records that PUT may cover, since the ring was enabled
    uint64_t exposed_history[MONITOR_DEPTH]; // its value in recent cycles
    uint64_t last_busy, last_enable_change, last_full, last_overflow_seen, last_overflow_clear;
    // The last times at which records may have been dropped for these reasons.
    uint64_t last_disabled, last_failed, last_overflowed;
};

// Returns the record that this cycle's response lets PUT expose, or NULL.
const struct ring_write *ring_check_observe(struct ring_check *ring, const struct shadow *shadow,
                                            const struct bus_events *events);

uint32_t ring_check_unread(const struct ring_check *ring);

#endif
