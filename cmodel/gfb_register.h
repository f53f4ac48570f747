// Twin of rtl/gfb_register.sv: one word of settings.
#ifndef GFB_REGISTER_H
#define GFB_REGISTER_H

#include "gfb_wires.h"

static inline void gfb_register_step(uint32_t *value, uint32_t writable,
                                     const struct gfb_write *write) {
    *value = gfb_overwrite(*value, write) & writable;
}

#endif
