// Twin of rtl/gfb_axil.sv: the AXI4-Lite port.
#ifndef GFB_AXIL_H
#define GFB_AXIL_H

#include "gfb_wires.h"

struct gfb_axil {
    bool writing, write_answered, write_refused;
    bool reading, read_answered, read_refused;
    uint8_t write_offset, read_offset;
    uint32_t read_data;
};

static inline bool gfb_axil_busy(const struct gfb_axil *axil) {
    return axil->writing | axil->write_answered | axil->reading | axil->read_answered;
}

struct gfb_write gfb_axil_write(const struct gfb_axil *axil, const struct gfb_inputs *inputs);

// `read_data` is the register at read_offset; it is looked at only while `reading`.
void gfb_axil_step(struct gfb_axil *axil, const struct gfb_inputs *inputs, uint32_t read_data);
void gfb_axil_drive(const struct gfb_axil *axil, struct gfb_outputs *outputs);

#endif
