#include "sim/host/ring_memory.h"

#include "driver/gfb_parser.h"

enum {
    AXI_OKAY = 0,
    AXI_DECERR = 3
};

void ring_memory_init(struct ring_memory *ring, uint32_t entries, uint32_t bus_bits,
                      uint32_t response_cycles) {
    *ring = (struct ring_memory){
        .word_count = (uint64_t)entries * GFB_ENTRY_WORDS,
        .bus_words = bus_bits / 32,
        .response_cycles = response_cycles,
    };
    ring->words = g_new0(uint32_t, ring->word_count);
}

void ring_memory_clear(struct ring_memory *ring) {
    g_free(ring->words);
}

uint32_t *ring_memory_entry(const struct ring_memory *ring, uint32_t index) {
    return &ring->words[(uint64_t)index * GFB_ENTRY_WORDS];
}

// The block writes whole, aligned beats in incrementing bursts.
static void take_beat(struct ring_memory *ring, uint64_t now, const struct gfb_outputs *block) {
    if (ring->burst_word + ring->bus_words > ring->word_count)
        ring->burst.code = AXI_DECERR;
    else
        for (uint32_t word = 0; word < ring->bus_words; word++)
            ring->words[ring->burst_word + word] = block->m_axi_wdata[word];
    ring->burst_word += ring->bus_words;

    if (block->m_axi_wlast) {
        ring->in_burst = false;
        ring->burst.cycle = now + ring->response_cycles;
        ring->responses[ring->responses_made++ % RING_RESPONSES] = ring->burst;
    }
}

void ring_memory_cycle(struct ring_memory *ring, uint64_t now, const struct gfb_outputs *block,
                       struct gfb_inputs *pins) {
    pins->m_axi_bvalid = ring_memory_next_cycle(ring) <= now;
    if (pins->m_axi_bvalid) {
        const struct ring_response *due = &ring->responses[ring->responses_sent % RING_RESPONSES];
        pins->m_axi_bid = due->id;
        pins->m_axi_bresp = due->code;
        ring->responses_sent += block->m_axi_bready;
    }

    pins->m_axi_awready = block->m_axi_awvalid && !ring->in_burst &&
                          ring->responses_made - ring->responses_sent < RING_RESPONSES;
    if (pins->m_axi_awready) {
        ring->in_burst = true;
        ring->burst_word = block->m_axi_awaddr / sizeof(uint32_t);
        ring->burst = (struct ring_response){.id = block->m_axi_awid, .code = AXI_OKAY};
    }

    pins->m_axi_wready = block->m_axi_wvalid && ring->in_burst;
    if (pins->m_axi_wready)
        take_beat(ring, now, block);
}
