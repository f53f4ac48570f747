// The C model of rtl/gfb.sv: equal to it on every pin in every cycle.
#ifndef GFB_MODEL_H
#define GFB_MODEL_H

#include "gfb_pins.h"

#ifdef __cplusplus
extern "C" {
#endif

// The RTL's parameters, under the same names in upper case: X(name, least, greatest).
#define GFB_PARAMETERS(X)                                                                          \
    X(sms, 1, GFB_MAX_SMS)                                                                         \
    X(warps, 1, GFB_MAX_WARPS)                                                                     \
    X(slots, 1, GFB_MAX_SLOTS)                                                                     \
    X(tracked_registers, 8, 64)                                                                    \
    X(ports, 1, GFB_MAX_PORTS)                                                                     \
    X(address_bits, 23, 49)                                                                        \
    X(context_bits, 1, 20)                                                                         \
    X(pc_bits, 4, 16)                                                                              \
    X(block_bits, 4, 24)                                                                           \
    X(map_entries, 1, 128)                                                                         \
    X(streams, 2, 64)                                                                              \
    X(ring_bits, 2, 20)                                                                            \
    X(axi_address_bits, 13, 64)                                                                    \
    X(axi_data_bits, 32, 256)                                                                      \
    X(writes_in_flight, 1, 64)                                                                     \
    X(timestamp_bits, 1, 64)                                                                       \
    X(timer_bits, 8, 24)                                                                           \
    X(counter_bits, 0, 32)

struct gfb_config {
#define GFB_FIELD(name, least, greatest) uint32_t name;
    GFB_PARAMETERS(GFB_FIELD)
#undef GFB_FIELD
};

// Why the RTL would refuse to elaborate this configuration, or NULL if it is legal.
const char *gfb_config_problem(const struct gfb_config *config);

struct gfb_model;

// A model that has just been reset; NULL if the configuration is illegal or memory is short.
struct gfb_model *gfb_model_create(const struct gfb_config *config);
void gfb_model_destroy(struct gfb_model *model);

// The outputs in the current cycle. The pointer holds for the model's life.
const struct gfb_outputs *gfb_model_outputs(const struct gfb_model *model);

// The register that holds this byte offset, or 0, with no time and no bus: for debuggers.
uint32_t gfb_model_peek(const struct gfb_model *model, uint8_t offset);

// One rising clock edge.
void gfb_model_step(struct gfb_model *model, const struct gfb_inputs *inputs);

// How many enabled edges can pass with no change on any output, provided that no valid input and
// no kernel_launch is high. UINT64_MAX means any number; 0 means that the next edge must be
// stepped.
uint64_t gfb_model_idle_cycles(const struct gfb_model *model);

// Equal to that many such edges, in constant time; at most gfb_model_idle_cycles().
void gfb_model_skip(struct gfb_model *model, uint64_t cycles);

#ifdef __cplusplus
}
#endif

#endif
