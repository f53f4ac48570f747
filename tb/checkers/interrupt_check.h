// No ring interrupt is lost, and neither it nor PUT.HOLD waits longer than DEFER_CEILING.
#ifndef GFB_TB_INTERRUPT_CHECK_H
#define GFB_TB_INTERRUPT_CHECK_H

#include "ring_check.h"

// Runs for the ceiling, and then for as much progress as the block needs to empty itself.
struct deadline {
    uint64_t start; // 0 when it is not running
    uint64_t progress_at_ceiling;
    uint64_t passed_at;
};

struct interrupt_check {
    bool owed;
    uint64_t last_acknowledge;
    struct deadline interrupt, hold;
};

void interrupt_check_observe(struct interrupt_check *check, const struct shadow *shadow,
                             const struct ring_check *ring, const struct bus_events *events,
                             bool exposed, bool irq);

#endif
