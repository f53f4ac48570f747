// The pins of one configuration as a table, to move values between the structs of gfb_pins.h and
// Verilog's flat vectors. A vector is an array of bytes, least significant first.
#ifndef GFB_BACKENDS_PINS_H
#define GFB_BACKENDS_PINS_H

#include "backends/pin_list.h"
#include "gfb_model.h"

#include <glib.h>

G_BEGIN_DECLS

#define PIN_INDEX(port, field, bits, elements) PIN_##port,
enum {
    ALL_PINS(PIN_INDEX) PIN_COUNT,
    PIN_FIRST_FAULT = PIN_fault_page_i,
    PIN_FIRST_SM = PIN_sm_live_i,
    PIN_FIRST_OUTPUT = PIN_fault_ready_o,
    PIN_MAX_BITS = 256, // of one unit
};
#undef PIN_INDEX

// A unit is one fault port or one SM; every other pin has the single unit 0.
struct pin {
    const char *name;
    size_t offset, element_size, unit_size;
    size_t bits, elements, units;
};

struct pins {
    struct pin pin[PIN_COUNT];
};

void pins_init(struct pins *pins, const struct gfb_config *config);

// Copies one unit out of `values`, the inputs or the outputs, to the vector from `position` on.
void pin_pack(const struct pin *pin, size_t unit, const void *values, uint8_t *vector,
              size_t position);
void pin_unpack(const struct pin *pin, const uint8_t *vector, struct gfb_outputs *outputs);

// Visits the inputs that the block looks at in this cycle: no unit whose valid bit is low.
typedef void pin_visitor(void *context, size_t pin, size_t unit, const void *values);
void pins_visit_inputs(const struct pins *pins, const struct gfb_inputs *inputs, pin_visitor *visit,
                       void *context);

// The first output that differs, or NULL.
const struct pin *pins_compare(const struct pins *pins, const struct gfb_outputs *left,
                               const struct gfb_outputs *right);

G_END_DECLS

#endif
