// Twin of fpga/rtl/demo_ring.sv.
#ifndef GFB_FPGA_DEMO_RING_H
#define GFB_FPGA_DEMO_RING_H

#include "firmware/machine.h"
#include "gfb_model.h"

struct demo_ring {
    enum {
        RING_WANTS_ADDRESS,
        RING_WANTS_DATA,
        RING_RESPONDS
    } state;
    uint32_t next_word;
    uint32_t words[AREA_WORDS];
};

uint32_t demo_ring_read(const struct demo_ring *ring, const struct gfb_config *config,
                        uint32_t word);

// Sets the block's m_axi_ inputs for this cycle, then takes the edge.
void demo_ring_cycle(struct demo_ring *ring, const struct gfb_config *config,
                     const struct gfb_outputs *block, struct gfb_inputs *pins);

#endif
