#include "stimulus.h"

#include <string.h>

static const struct gfb_inputs at_rest = {.rst_n = true,
                                          .clk_en = true,
                                          .m_axi_awready = true,
                                          .m_axi_wready = true,
                                          .s_axil_bready = true,
                                          .s_axil_rready = true};

struct stimulus *stimulus_new(const struct gfb_config *config, uint32_t seed) {
    struct stimulus *stimulus = g_new0(struct stimulus, 1);
    gfb_pins_init(&stimulus->pins, config);
    stimulus->seed = seed;
    stimulus->items = g_array_new(false, false, sizeof(struct stimulus_item));
    return stimulus;
}

void stimulus_free(struct stimulus *stimulus) {
    g_array_unref(stimulus->items);
    g_free(stimulus);
}

static void record_pin(void *context, size_t pin, size_t unit, const void *inputs) {
    struct stimulus *stimulus = context;
    struct stimulus_item item = {(uint16_t)pin, (uint16_t)unit, {0}};
    uint8_t resting[sizeof item.value] = {0};
    gfb_pin_pack(&stimulus->pins.pin[pin], unit, inputs, item.value, 0);
    gfb_pin_pack(&stimulus->pins.pin[pin], unit, &at_rest, resting, 0);
    if (memcmp(item.value, resting, sizeof resting) != 0)
        g_array_append_val(stimulus->items, item);
}

void stimulus_record(struct stimulus *stimulus, const struct gfb_inputs *inputs) {
    if (!inputs->rst_n && !stimulus->resetting) {
        g_array_remove_range(stimulus->items, 0, stimulus->last_reset);
        stimulus->last_reset = stimulus->items->len;
    }
    stimulus->resetting = !inputs->rst_n;
    gfb_pins_visit_inputs(&stimulus->pins, inputs, record_pin, stimulus);
    g_array_append_vals(stimulus->items, &(struct stimulus_item){.pin = END_OF_CYCLE}, 1);
}

guint stimulus_play(const struct stimulus *stimulus, guint item, struct gfb_inputs *inputs) {
    const struct gfb_pin *pins = stimulus->pins.pin;
    memcpy(inputs, &at_rest, offsetof(struct gfb_inputs, fault));
    memset(inputs->fault, 0, pins[GFB_PIN_FIRST_FAULT].units * sizeof inputs->fault[0]);
    memset(inputs->sm, 0, pins[GFB_PIN_FIRST_SM].units * sizeof inputs->sm[0]);
    for (const struct stimulus_item *next;
         (next = stimulus_item(stimulus, item++))->pin != END_OF_CYCLE;)
        gfb_pin_unpack(&pins[next->pin], next->unit, inputs, next->value, 0);
    return item;
}

uint64_t stimulus_cycles(const struct stimulus *stimulus) {
    uint64_t cycles = 0;
    for (guint i = 0; i < stimulus->items->len; i++)
        cycles += stimulus_item(stimulus, i)->pin == END_OF_CYCLE;
    return cycles;
}
