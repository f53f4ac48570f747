#include "interrupt_check.h"

#include "objection.h"

static void start(struct deadline *deadline, const struct shadow *shadow) {
    if (!deadline->start)
        *deadline = (struct deadline){shadow->now, shadow->progress, 0};
}

static void advance(struct deadline *deadline, const struct shadow *shadow) {
    if (!deadline->start || deadline->passed_at)
        return;
    if (shadow->now - deadline->start <= shadow->longest_ceiling)
        deadline->progress_at_ceiling = shadow->progress;
    else if (shadow->progress - deadline->progress_at_ceiling > shadow_drain_allowance(shadow))
        deadline->passed_at = shadow->now;
}

// A command, a launch or a fresh ring may each lead to a new deferral.
static uint64_t last_fresh_start(const struct shadow *shadow, const struct ring_check *ring) {
    return MAX(MAX(shadow->last_command, shadow->last_launch), ring->last_disabled);
}

static bool shows_hold(const struct register_access *read) {
    return read && read->address == GFB_REG_PUT && read->data & GFB_PUT_HOLD_MASK;
}

static void check_hold(struct deadline *hold, const struct shadow *shadow, uint64_t fresh_start,
                       const struct register_access *read) {
    if (fresh_start == shadow->now)
        *hold = (struct deadline){0};
    advance(hold, shadow);
    if (!shows_hold(read) || may_overlap(fresh_start, read->begun))
        return;
    REQUIRE(!hold->passed_at || read->begun < hold->passed_at,
            "deferral: HOLD outlasts a ceiling of %u cycles", shadow->longest_ceiling);
    start(hold, shadow);
}

static void follow_cause(struct interrupt_check *check, const struct shadow *shadow,
                         const struct bus_events *events, bool exposed) {
    const struct register_access *write = events->written;
    if (write && write->address == GFB_REG_INTR_PENDING &&
        write->data & GFB_INTR_PENDING_RING_MASK) {
        check->owed = false;
        check->last_acknowledge = shadow->now;
    }
    check->owed |= write && write->address == GFB_REG_GET && write->mask;
    check->owed |= exposed && !may_overlap(check->last_acknowledge, shadow->now);
    check->owed |=
        shows_hold(events->read) && !may_overlap(check->last_acknowledge, events->read->begun);
}

void interrupt_check_observe(struct interrupt_check *check, const struct shadow *shadow,
                             const struct ring_check *ring, const struct bus_events *events,
                             bool exposed, bool irq) {
    uint64_t fresh_start = last_fresh_start(shadow, ring);
    check_hold(&check->hold, shadow, fresh_start, events->read);

    follow_cause(check, shadow, events, exposed);
    check->owed &= !ring->abused && ring_check_unread(ring) > 0;
    if (check->owed && !irq && shadow->interrupt_enable & GFB_INTR_PENDING_RING_MASK &&
        fresh_start != shadow->now)
        start(&check->interrupt, shadow);
    else
        check->interrupt = (struct deadline){0};
    advance(&check->interrupt, shadow);
    REQUIRE(!check->interrupt.passed_at, "interrupt: lost, with %u records unread",
            ring_check_unread(ring));
    REQUIRE(!irq || may_overlap(shadow->last_interrupt_enable, shadow->now),
            "interrupt: raised with every cause disabled");
}
