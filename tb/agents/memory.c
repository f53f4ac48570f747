#include "memory.h"

#include <glib.h>

static void drive_readies(const struct memory *memory, struct random *random,
                          const struct gfb_outputs *out, struct gfb_inputs *in) {
    bool address_ahead = memory->state.addresses > memory->state.bursts;
    bool data_ahead = memory->state.bursts > memory->state.addresses;
    bool both = out->m_axi_awvalid && out->m_axi_wvalid;
    in->m_axi_awready = !random_chance(random, memory->address_stall);
    in->m_axi_wready = !random_chance(random, memory->data_stall);
    if (memory->order == MEMORY_BOTH_VALIDS) {
        in->m_axi_awready &= data_ahead || (both && !address_ahead);
        in->m_axi_wready &= address_ahead || (both && !data_ahead);
    }
    in->m_axi_wready &= memory->order != MEMORY_ADDRESS_FIRST || address_ahead;
    in->m_axi_awready &= memory->order != MEMORY_DATA_FIRST || data_ahead;
}

static uint64_t complete_writes(const struct memory *memory) {
    return MIN(memory->state.addresses, memory->state.bursts);
}

static void offer_response(struct memory *memory, struct random *random, struct gfb_inputs *in) {
    uint64_t next = memory->state.answers;
    in->m_axi_bvalid = next < complete_writes(memory) &&
                       memory->state.now >= memory->state.due[next % MEMORY_DEPTH] &&
                       !random_chance(random, memory->response_stall);
    in->m_axi_bid = 0;
    in->m_axi_bresp = next == memory->failing_write ? memory->error : 0;
    if (random_chance(random, memory->error_chance))
        in->m_axi_bresp = (uint8_t)RANDOM_PICK(random, AXI_SLVERR, AXI_DECERR);
    if (!in->m_axi_bvalid) {
        in->m_axi_bid = (uint8_t)random_bits(random, 1);
        in->m_axi_bresp = (uint8_t)random_bits(random, 2);
    }
}

void memory_drive(struct memory *memory, struct random *random, const struct gfb_outputs *out,
                  struct gfb_inputs *in) {
    drive_readies(memory, random, out, in);
    if (!memory->state.responding)
        offer_response(memory, random, in);

    uint64_t complete = complete_writes(memory);
    memory->state.addresses += out->m_axi_awvalid && in->m_axi_awready;
    memory->state.bursts += out->m_axi_wvalid && in->m_axi_wready && out->m_axi_wlast;
    if (complete_writes(memory) > complete)
        memory->state.due[complete % MEMORY_DEPTH] = memory->state.now + memory->latency;
    memory->state.answers += in->m_axi_bvalid && out->m_axi_bready;
    memory->state.responding = in->m_axi_bvalid && !out->m_axi_bready;
    memory->state.now++;
}
