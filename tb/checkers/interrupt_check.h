// No ring interrupt is lost, and neither it nor PUT.HOLD waits longer than DEFER_CEILING.
#ifndef GFB_TB_INTERRUPT_CHECK_H
#define GFB_TB_INTERRUPT_CHECK_H

#include "ring_check.h"

struct interrupt_check {
    bool owed, prefetches_seen;
    uint64_t last_acknowledge;
    uint64_t last_vanishing;   // when records may last have been dropped or taken from the ring
    uint64_t last_fresh_start; // when a new deferral may last have begun
    uint64_t owed_since, held_since; // or 0
};

void interrupt_check_observe(struct interrupt_check *check, const struct shadow *shadow,
                             const struct ring_check *ring, const struct bus_events *events,
                             bool exposed, bool irq);

#endif
