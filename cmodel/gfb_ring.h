// Twin of rtl/gfb_ring.sv: the ring's pointers and flags, and the write responses that move PUT.
#ifndef GFB_RING_H
#define GFB_RING_H

#include "gfb_registers.h"

struct gfb_ring {
    uint32_t get, put;
    uint32_t tail, after_tail; // the entry that the next record takes, and the one after it
    uint32_t in_flight;
    uint32_t level;
    bool overflow, corrupted, bus_error;
    bool abandoned; // the writes in flight will not move PUT
    bool moved;     // PUT has just moved or GET has just been written
    bool crowded, fill_reached;
};

// What the ring writer asks of the ring in one cycle.
struct gfb_ring_request {
    bool claim, overflow;
};

// Every record is dropped.
static inline bool gfb_ring_closed(const struct gfb_ring *ring,
                                   const struct gfb_registers *registers) {
    return !gfb_ring_enabled(registers) || ring->overflow || ring->bus_error;
}

static inline bool gfb_ring_full(const struct gfb_ring *ring) {
    return !ring->abandoned && ring->after_tail == ring->get;
}

static inline bool gfb_ring_may_claim(const struct gfb_ring *ring,
                                      const struct gfb_config *config) {
    return !ring->abandoned && ring->in_flight != config->writes_in_flight;
}

static inline bool gfb_ring_occupied(const struct gfb_ring *ring) {
    return ring->get != ring->put;
}

void gfb_ring_reset(struct gfb_ring *ring);
void gfb_ring_step(struct gfb_ring *ring, const struct gfb_registers *registers,
                   const struct gfb_inputs *inputs, const struct gfb_write *write,
                   struct gfb_ring_request request);
void gfb_ring_drive(const struct gfb_ring *ring, struct gfb_outputs *outputs);

#endif
