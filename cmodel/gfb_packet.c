#include "gfb_packet.h"

static const uint32_t graphics_engine = 64;
static const uint32_t replayable = 1U << 7, replayable_enabled = 1U << 30, valid = 1U << 31;

// The first L1 client of the port's TPC: T1_0 to T1_7 count from 0, T1_8 to T1_15 from 0x21.
static uint32_t client_of(uint32_t port) {
    return (port & 4 ? 0x21 : 0) + 2 * (port & 3);
}

void gfb_packet_form(uint32_t packet[GFB_PACKET_WORDS], const struct gfb_record *record,
                     uint64_t timestamp) {
    const uint64_t address = record->page << GFB_PAGE_SHIFT;
    packet[0] = record->context << 12;
    packet[1] = 0;
    packet[2] = (uint32_t)address;
    packet[3] = (uint32_t)(address >> 32);
    packet[4] = (uint32_t)timestamp;
    packet[5] = (uint32_t)(timestamp >> 32);
    packet[6] =
        graphics_engine | (uint32_t)record->extra_pages << 16 | (uint32_t)record->hint << 25;
    packet[7] = record->type | replayable | client_of(record->port) << 8 |
                (uint32_t)record->access << 16 | (record->port / 8U) << 24 | replayable_enabled |
                valid;
}
