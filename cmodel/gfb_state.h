// All that a model holds, and the table of its fields by which it is saved.
#ifndef GFB_STATE_H
#define GFB_STATE_H

#include "gfb_axil.h"
#include "gfb_counters.h"
#include "gfb_gatherer.h"
#include "gfb_intake.h"
#include "gfb_interrupt.h"
#include "gfb_ring_writer.h"

#include <stddef.h>

// A new field of any module also needs a line in gfb_state.c.
struct gfb_model {
    struct gfb_config config;
    struct gfb_outputs outputs;
    uint64_t now;
    uint32_t host_side_unsettled; // edges until the host side is at rest

    struct gfb_intake intake;
    struct gfb_ring_writer writer;
    struct gfb_ring ring;
    struct gfb_interrupt interrupt;
    struct gfb_axil axil;
    struct gfb_registers registers;
    struct gfb_counters counters;
    struct gfb_gatherer gatherer;
};

// Keeps only `config`.
void gfb_model_reset(struct gfb_model *model);
// Sets `outputs` from the rest.
void gfb_model_drive(struct gfb_model *model);

// An unsigned integer, or one in each place of an array of up to two dimensions.
struct gfb_state_field {
    const char *name;
    size_t offset, size;
    uint64_t most;
    size_t rows, row_stride, columns;
};

enum {
    GFB_MAX_STATE_FIELDS = 320
};

struct gfb_state_fields {
    size_t count;
    struct gfb_state_field field[GFB_MAX_STATE_FIELDS];
};

// `index` counts to rows * columns.
static inline size_t gfb_state_offset(const struct gfb_state_field *field, size_t index) {
    return field->offset + index / field->columns * field->row_stride +
           index % field->columns * field->size;
}

// Both append. The second lists all but `config` and `outputs`, as far as `config` uses them.
void gfb_list_parameters(struct gfb_state_fields *fields);
void gfb_list_state(struct gfb_state_fields *fields, const struct gfb_config *config);

// Whether fields that are each in range also agree enough for the model to step safely.
bool gfb_state_consistent(const struct gfb_model *model);

#endif
