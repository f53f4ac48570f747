#include "backends/rtl.h"

static void drive(void *context, size_t index, size_t unit, const void *inputs) {
    struct rtl *rtl = context;
    const struct gfb_pin *pin = &rtl->pins.pin[index];
    gfb_pin_pack(pin, unit, inputs, rtl->ports[index], unit * pin->bits * pin->elements);
}

void rtl_step(struct rtl *rtl, const struct gfb_inputs *inputs) {
    gfb_pins_visit_inputs(&rtl->pins, inputs, drive, rtl);
    rtl->build->clock(rtl->top);
    for (size_t i = GFB_PIN_FIRST_OUTPUT; i < GFB_PIN_COUNT; i++)
        gfb_pin_unpack(&rtl->pins.pin[i], 0, &rtl->outputs, rtl->ports[i], 0);
}

void rtl_open(struct rtl *rtl, const struct rtl_build *build, uint32_t seed,
              const char *trace_path) {
    static const struct gfb_inputs in_reset;
    *rtl = (struct rtl){.build = build};
    gfb_pins_init(&rtl->pins, &build->config);
    // Verilator's seed is positive, and 0 would ask for a different one on every run.
    rtl->top = build->create((int)(seed % G_MAXINT) + 1, trace_path, rtl->ports);
    rtl_step(rtl, &in_reset);
}

void rtl_close(struct rtl *rtl) {
    rtl->build->destroy(rtl->top);
}
