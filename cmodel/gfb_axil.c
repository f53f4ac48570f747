#include "gfb_axil.h"

enum {
    WORD_ADDRESS = 0xFC
};

static bool is_mapped(uint32_t offset) {
    return (GFB_REGS_MAPPED >> (offset / 4)) & 1;
}

struct gfb_write gfb_axil_write(const struct gfb_axil *axil, const struct gfb_inputs *inputs) {
    if (!axil->writing)
        return (struct gfb_write){0};
    uint32_t mask = 0;
    for (uint32_t byte = 0; byte < 4; byte++)
        if ((inputs->s_axil_wstrb >> byte) & 1)
            mask |= 0xFFU << (8 * byte);
    return (struct gfb_write){.valid = true,
                              .offset = axil->write_offset,
                              .mask = mask,
                              .data = inputs->s_axil_wdata & mask};
}

static void step_write(struct gfb_axil *axil, const struct gfb_inputs *inputs) {
    if (axil->writing) {
        axil->writing = false;
        axil->write_answered = true;
        axil->write_refused = !is_mapped(axil->write_offset);
    } else if (axil->write_answered) {
        axil->write_answered = !inputs->s_axil_bready;
    } else if (inputs->s_axil_awvalid && inputs->s_axil_wvalid) {
        axil->writing = true;
        axil->write_offset = inputs->s_axil_awaddr & WORD_ADDRESS;
    }
}

static void step_read(struct gfb_axil *axil, const struct gfb_inputs *inputs, uint32_t read_data) {
    if (axil->reading) {
        axil->reading = false;
        axil->read_answered = true;
        axil->read_refused = !is_mapped(axil->read_offset);
        axil->read_data = read_data;
    } else if (axil->read_answered) {
        axil->read_answered = !inputs->s_axil_rready;
    } else if (inputs->s_axil_arvalid) {
        axil->reading = true;
        axil->read_offset = inputs->s_axil_araddr & WORD_ADDRESS;
    }
}

void gfb_axil_step(struct gfb_axil *axil, const struct gfb_inputs *inputs, uint32_t read_data) {
    step_write(axil, inputs);
    step_read(axil, inputs, read_data);
}

void gfb_axil_drive(const struct gfb_axil *axil, struct gfb_outputs *outputs) {
    outputs->s_axil_awready = outputs->s_axil_wready = axil->writing;
    outputs->s_axil_bvalid = axil->write_answered;
    outputs->s_axil_bresp = axil->write_refused ? GFB_AXI_SLVERR : GFB_AXI_OKAY;
    outputs->s_axil_arready = !axil->reading && !axil->read_answered;
    outputs->s_axil_rvalid = axil->read_answered;
    outputs->s_axil_rresp = axil->read_refused ? GFB_AXI_SLVERR : GFB_AXI_OKAY;
    outputs->s_axil_rdata = axil->read_data;
}
