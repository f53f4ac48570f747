// The block's inputs, cycle by cycle. docs/verification.md describes the file.
#ifndef GFB_TB_STIMULUS_H
#define GFB_TB_STIMULUS_H

#include "gfb_pin_table.h"

#include <glib.h>

enum {
    END_OF_CYCLE = GFB_PIN_COUNT,
};

// A pin that differs from its resting value in this cycle, or END_OF_CYCLE. At rest, rst_ni,
// clk_en_i and every ready are 1, and all else is 0.
struct stimulus_item {
    uint16_t pin, unit;
    uint8_t value[GFB_PIN_MAX_BITS / 8];
};

struct stimulus {
    struct gfb_pin_table pins;
    uint32_t seed; // of the RTL's initial state
    GArray *items;
    guint last_reset; // the item at which the latest reset begins
    bool resetting;
};

struct stimulus *stimulus_new(const struct gfb_config *config, uint32_t seed);
void stimulus_free(struct stimulus *stimulus);
typedef struct stimulus Stimulus;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stimulus, stimulus_free)

// Adds a cycle. All before the last reset but one is forgotten.
void stimulus_record(struct stimulus *stimulus, const struct gfb_inputs *inputs);
// Sets `inputs` to the cycle that starts at `item`, and returns where the next one starts.
guint stimulus_play(const struct stimulus *stimulus, guint item, struct gfb_inputs *inputs);
uint64_t stimulus_cycles(const struct stimulus *stimulus);

static inline struct stimulus_item *stimulus_item(const struct stimulus *stimulus, guint index) {
    return &g_array_index(stimulus->items, struct stimulus_item, index);
}

// In stimulus_file.c. `remark` becomes the first line.
bool stimulus_write(const struct stimulus *stimulus, const char *path, const char *remark,
                    GError **error);
struct stimulus *stimulus_read(const char *path, const struct gfb_config *config, GError **error);

#endif
