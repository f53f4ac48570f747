// For each step, a tape has the cycles skipped before it, the shared inputs and the valid units.
#include "pin_tape.h"

#include <string.h>

struct recorder {
    struct backend backend;
    struct gfb_model *model;
    GByteArray *tape;
    uint64_t skipped;
};

typedef void mover(void *context, void *field, size_t size);

static void move_units(mover *move, void *context, const uint64_t *valid, size_t words, void *units,
                       size_t size) {
    for (size_t word = 0; word < words; word++)
        for (uint64_t left = valid[word]; left; left &= left - 1)
            move(context, (uint8_t *)units + (word * 64 + (size_t)__builtin_ctzll(left)) * size,
                 size);
}

static void move_inputs(mover *move, void *context, struct gfb_inputs *in) {
    move(context, in, offsetof(struct gfb_inputs, fault));
    move_units(move, context, in->fault_valid, G_N_ELEMENTS(in->fault_valid), in->fault,
               sizeof in->fault[0]);
    move_units(move, context, in->sm_valid, G_N_ELEMENTS(in->sm_valid), in->sm, sizeof in->sm[0]);
}

static void append(void *tape, void *field, size_t size) {
    g_byte_array_append(tape, field, (guint)size);
}

static void take(void *context, void *field, size_t size) {
    const uint8_t **place = context;
    memcpy(field, *place, size);
    *place += size;
}

static void step(struct backend *backend, const struct gfb_inputs *inputs) {
    struct recorder *self = (struct recorder *)backend;
    append(self->tape, &self->skipped, sizeof self->skipped);
    self->skipped = 0;
    move_inputs(append, self->tape, (struct gfb_inputs *)inputs);
    gfb_model_step(self->model, inputs);
}

static uint64_t idle_cycles(const struct backend *backend) {
    return gfb_model_idle_cycles(((const struct recorder *)backend)->model);
}

static void skip(struct backend *backend, uint64_t cycles) {
    struct recorder *self = (struct recorder *)backend;
    self->skipped += cycles;
    gfb_model_skip(self->model, cycles);
}

static bool close_recorder(struct backend *backend, GError **error G_GNUC_UNUSED) {
    g_autofree struct recorder *self = (struct recorder *)backend;
    gfb_model_destroy(self->model);
    return true;
}

static const struct gfb_inputs in_reset;

struct backend *pin_tape_record(const struct gfb_config *config, GByteArray *tape) {
    struct gfb_model *model = gfb_model_create(config);
    struct recorder *self = g_new(struct recorder, 1);
    *self = (struct recorder){
        {gfb_model_outputs(model), step, idle_cycles, skip, close_recorder}, model, tape, 0};
    step(&self->backend, &in_reset);
    return &self->backend;
}

// Asks how long the block is idle even if there is no time to pass, as a simulator must.
static void pass(struct backend *backend, uint64_t cycles) {
    static const struct gfb_inputs quiet = {.rst_n = true, .clk_en = true};
    if (backend->idle_cycles(backend) >= cycles)
        backend->skip(backend, cycles);
    else
        while (cycles--)
            backend->step(backend, &quiet);
}

void pin_tape_play(const GByteArray *tape, struct backend *backend) {
    static struct gfb_inputs inputs;
    for (const uint8_t *place = tape->data; place < tape->data + tape->len;) {
        uint64_t skipped = 0;
        take(&place, &skipped, sizeof skipped);
        move_inputs(take, &place, &inputs);
        if (backend) {
            pass(backend, skipped);
            backend->step(backend, &inputs);
        }
    }
}
