// Twin of rtl/gfb_interrupt.sv: pending and enabled causes, and the irq pin.
#ifndef GFB_INTERRUPT_H
#define GFB_INTERRUPT_H

#include "gfb_ring.h"

struct gfb_interrupt {
    uint32_t pending, enabled; // laid out as INTR_PENDING
    bool held, overflow_reported, bus_error_reported;
    bool irq;
};

// Returns whether irq rises.
bool gfb_interrupt_step(struct gfb_interrupt *interrupt, const struct gfb_registers *registers,
                        const struct gfb_ring *ring, const struct gfb_write *write, bool hold);

#endif
