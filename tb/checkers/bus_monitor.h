// Checks both AXI ports against the protocol, and turns their pins into whole transactions.
#ifndef GFB_TB_BUS_MONITOR_H
#define GFB_TB_BUS_MONITOR_H

#include "gfb_model.h"

enum {
    RECORD_BYTES = 32,
    RECORD_WORDS = 8,
    MONITOR_DEPTH = 128, // more than a channel can have outstanding
};

struct ring_write {
    uint64_t address;
    uint32_t words[RECORD_WORDS];
    bool failed;
};

struct register_access {
    uint8_t address;
    uint32_t data;
    uint32_t mask;  // of a write: the bits whose strobes are set
    uint64_t begun; // of a read: when its address was taken
};

// What the coming clock edge completes; NULL where there is nothing.
struct bus_events {
    const struct ring_write *addressed, *answered;
    const struct register_access *written, *read;
    bool memory_idle;
};

struct bus_monitor {
    const struct gfb_config *config;
    uint64_t now; // enabled cycles since the reset

    struct gfb_outputs before;
    bool address_stalled, data_stalled, write_response_stalled, read_response_stalled;

    struct ring_write ring_writes[MONITOR_DEPTH];
    uint64_t addresses, bursts, answers;
    uint32_t beat;

    struct register_access writes[MONITOR_DEPTH], reads[MONITOR_DEPTH];
    uint64_t write_addresses, write_words, write_responses, read_addresses, read_responses;
    uint32_t write_wait, read_wait;
};

void bus_monitor_reset(struct bus_monitor *monitor, const struct gfb_config *config);

// Once for each enabled cycle out of reset.
struct bus_events bus_monitor_observe(struct bus_monitor *monitor, const struct gfb_inputs *in,
                                      const struct gfb_outputs *out);

#endif
