#include "gfb_pin_table.h"

#include <string.h>

// A field of any width, like a Verilated port, can then be read as a vector.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pins need a little-endian host");

#define ENTRY(type, port, field, bits, elements, unit_size, units)                                 \
    {                                                                                              \
        #port,                                                                                     \
        offsetof(type, field),                                                                     \
        sizeof(((type *)0)->field),                                                                \
        unit_size,                                                                                 \
        bits,                                                                                      \
        (size_t)(elements),                                                                        \
        units},
#define SHARED_INPUT(...) ENTRY_OF(struct gfb_inputs, __VA_ARGS__, 0, 1)
#define FAULT_INPUT(...)                                                                           \
    ENTRY_OF(struct gfb_inputs, __VA_ARGS__, sizeof(struct gfb_fault_pins), config->ports)
#define SM_INPUT(...)                                                                              \
    ENTRY_OF(struct gfb_inputs, __VA_ARGS__, sizeof(struct gfb_sm_pins), config->sms)
#define OUTPUT(...) ENTRY_OF(struct gfb_outputs, __VA_ARGS__, 0, 1)
#define ENTRY_OF(...) ENTRY(__VA_ARGS__)

void gfb_pins_init(struct gfb_pin_table *pins, const struct gfb_config *config) {
    *pins = (struct gfb_pin_table){{GFB_SHARED_INPUT_PINS(SHARED_INPUT) GFB_FAULT_PINS(FAULT_INPUT)
                                        GFB_SM_PINS(SM_INPUT) GFB_OUTPUT_PINS(OUTPUT)}};
}

static void copy_bits(uint8_t *target, size_t position, const uint8_t *source, size_t bits) {
    size_t shift = position % 8;
    for (target += position / 8; bits; target++, source++) {
        size_t count = bits < 8 ? bits : 8;
        unsigned mask = ((1U << count) - 1) << shift;
        unsigned value = ((unsigned)*source << shift) & mask;
        target[0] = (uint8_t)((target[0] & ~mask) | value);
        if (mask >> 8)
            target[1] = (uint8_t)((target[1] & ~(mask >> 8)) | value >> 8);
        bits -= count;
    }
}

void gfb_pin_pack(const struct gfb_pin *pin, size_t unit, const void *values, uint8_t *vector,
                  size_t position) {
    const uint8_t *field = (const uint8_t *)values + pin->offset + unit * pin->unit_size;
    for (size_t i = 0; i < pin->elements; i++)
        copy_bits(vector, position + i * pin->bits, field + i * pin->element_size, pin->bits);
}

static void extract_bits(uint8_t *target, const uint8_t *source, size_t position, size_t bits) {
    size_t shift = position % 8;
    for (source += position / 8; bits; target++, source++) {
        size_t count = bits < 8 ? bits : 8;
        unsigned window = shift + count > 8 ? source[0] | (unsigned)source[1] << 8 : source[0];
        *target = (uint8_t)((window >> shift) & ((1U << count) - 1));
        bits -= count;
    }
}

void gfb_pin_unpack(const struct gfb_pin *pin, size_t unit, void *values, const uint8_t *vector,
                    size_t position) {
    uint8_t *field = (uint8_t *)values + pin->offset + unit * pin->unit_size;
    for (size_t i = 0; i < pin->elements; i++)
        extract_bits(field + i * pin->element_size, vector, position + i * pin->bits, pin->bits);
}

struct visit {
    const struct gfb_pin_table *pins;
    const struct gfb_inputs *inputs;
    gfb_pin_visitor *visitor;
    void *context;
};

static void visit_valid_units(const struct visit *visit, const uint64_t *valid, size_t first_pin,
                              size_t end_pin) {
    size_t units = visit->pins->pin[first_pin].units;
    for (size_t base = 0; base < units; base += 64)
        for (uint64_t left = valid[base / 64]; left; left &= left - 1) {
            size_t unit = base + (size_t)__builtin_ctzll(left);
            for (size_t pin = first_pin; pin < end_pin && unit < units; pin++)
                visit->visitor(visit->context, pin, unit, visit->inputs);
        }
}

void gfb_pins_visit_inputs(const struct gfb_pin_table *pins, const struct gfb_inputs *inputs,
                           gfb_pin_visitor *visit, void *context) {
    for (size_t pin = 0; pin < GFB_PIN_FIRST_FAULT; pin++)
        visit(context, pin, 0, inputs);
    struct visit units = {pins, inputs, visit, context};
    visit_valid_units(&units, inputs->fault_valid, GFB_PIN_FIRST_FAULT, GFB_PIN_FIRST_SM);
    visit_valid_units(&units, inputs->sm_valid, GFB_PIN_FIRST_SM, GFB_PIN_FIRST_OUTPUT);
}

const struct gfb_pin *gfb_pins_compare(const struct gfb_pin_table *pins,
                                       const struct gfb_outputs *left,
                                       const struct gfb_outputs *right) {
    for (const struct gfb_pin *pin = &pins->pin[GFB_PIN_FIRST_OUTPUT];
         pin < pins->pin + GFB_PIN_COUNT; pin++)
        if (memcmp((const uint8_t *)left + pin->offset, (const uint8_t *)right + pin->offset,
                   pin->element_size) != 0)
            return pin;
    return NULL;
}
