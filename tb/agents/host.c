#include "host.h"

#include "gfb_regs.h"

#include <stddef.h>

void host_queue_write(struct host *host, struct host_access write) {
    host->state.writes[host->state.writes_queued++ % HOST_DEPTH] = write;
}

const struct host_access *host_queue_read(struct host *host, uint8_t address) {
    struct host_access *read = &host->state.reads[host->state.reads_queued++ % HOST_DEPTH];
    read->address = address;
    return read;
}

// Sets `valid` and returns the payload, which is noise while `valid` is low.
static struct host_access offer(const struct host *host, struct random *random,
                                struct host_channel *channel, bool ready, bool *valid) {
    bool reading = channel == &host->state.read_address;
    uint64_t queued = reading ? host->state.reads_queued : host->state.writes_queued;
    *valid = channel->offering ||
             (channel->done < queued && !random_chance(random, host->request_stall));
    channel->offering = *valid && !ready;
    if (!*valid) {
        uint64_t noise = random_bits(random, 64);
        return (struct host_access){(uint8_t)noise, (noise >> 8) & 0xF, (uint32_t)(noise >> 32)};
    }
    size_t index = channel->done % HOST_DEPTH;
    channel->done += ready;
    return reading ? host->state.reads[index] : host->state.writes[index];
}

static void poll(struct host *host, struct random *random) {
    if (host->state.reads_queued - host->state.reads_done < 2 &&
        random_chance(random, host->poll_chance))
        host_queue_read(host, (uint8_t)RANDOM_PICK(random, GFB_REG_PUT, GFB_REG_PUT,
                                                   4 * random_below(random, 64)));
}

void host_drive(struct host *host, struct random *random, const struct gfb_outputs *out,
                struct gfb_inputs *in) {
    poll(host, random);
    if (!host->state.write_address.offering)
        in->s_axil_awprot = (uint8_t)random_bits(random, 3);
    if (!host->state.read_address.offering)
        in->s_axil_arprot = (uint8_t)random_bits(random, 3);
    in->s_axil_awaddr =
        offer(host, random, &host->state.write_address, out->s_axil_awready, &in->s_axil_awvalid)
            .address;
    in->s_axil_araddr =
        offer(host, random, &host->state.read_address, out->s_axil_arready, &in->s_axil_arvalid)
            .address;
    struct host_access data =
        offer(host, random, &host->state.write_data, out->s_axil_wready, &in->s_axil_wvalid);
    in->s_axil_wdata = data.data;
    in->s_axil_wstrb = data.strobes;

    in->s_axil_bready = !random_chance(random, host->response_stall);
    in->s_axil_rready = !random_chance(random, host->response_stall);
    host->state.writes_done += out->s_axil_bvalid && in->s_axil_bready;
    if (out->s_axil_rvalid && in->s_axil_rready)
        host->state.reads[host->state.reads_done++ % HOST_DEPTH].data = out->s_axil_rdata;
}
