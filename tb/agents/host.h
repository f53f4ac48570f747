// The host's side of the AXI4-Lite port. Its five channels stall independently, and it offers an
// access without waiting for the response to the one before.
#ifndef GFB_TB_HOST_H
#define GFB_TB_HOST_H

#include "gfb_pins.h"
#include "random.h"

enum {
    HOST_DEPTH = 8,
    ALL_STROBES = 0xF,
};

struct host_access {
    uint8_t address, strobes;
    uint32_t data;
};

struct host_channel {
    uint64_t done;
    bool offering;
};

struct host {
    uint32_t request_stall, response_stall;
    uint32_t poll_chance; // of a read that nobody waits for

    struct {
        struct host_access writes[HOST_DEPTH], reads[HOST_DEPTH];
        uint64_t writes_queued, writes_done, reads_queued, reads_done;
        struct host_channel write_address, write_data, read_address;
    } state;
};

// The caller keeps fewer than HOST_DEPTH of each outstanding.
void host_queue_write(struct host *host, struct host_access write);
// The data is there once reads_done has caught up with reads_queued as this call left it.
const struct host_access *host_queue_read(struct host *host, uint8_t address);

void host_drive(struct host *host, struct random *random, const struct gfb_outputs *out,
                struct gfb_inputs *in);

#endif
