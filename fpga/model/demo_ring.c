#include "model/demo_ring.h"

static uint32_t wrapped(const struct gfb_config *config, uint64_t word) {
    return (uint32_t)word & ((8U << config->ring_bits) - 1);
}

uint32_t demo_ring_read(const struct demo_ring *ring, const struct gfb_config *config,
                        uint32_t word) {
    return ring->words[wrapped(config, word)];
}

void demo_ring_cycle(struct demo_ring *ring, const struct gfb_config *config,
                     const struct gfb_outputs *block, struct gfb_inputs *pins) {
    pins->m_axi_awready = ring->state == RING_WANTS_ADDRESS;
    pins->m_axi_wready = ring->state == RING_WANTS_DATA;
    pins->m_axi_bvalid = ring->state == RING_RESPONDS;
    if (pins->m_axi_awready && block->m_axi_awvalid) {
        ring->next_word = wrapped(config, block->m_axi_awaddr / sizeof(uint32_t));
        ring->state = RING_WANTS_DATA;
    } else if (pins->m_axi_wready && block->m_axi_wvalid) {
        for (uint32_t lane = 0; lane < config->axi_data_bits / 32; lane++)
            ring->words[ring->next_word++] = block->m_axi_wdata[lane];
        if (block->m_axi_wlast)
            ring->state = RING_RESPONDS;
    } else if (pins->m_axi_bvalid && block->m_axi_bready) {
        ring->state = RING_WANTS_ADDRESS;
    }
}
