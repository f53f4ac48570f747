#include "gfb_streams.h"

struct gfb_record gfb_streams_hint(const struct gfb_streams *streams,
                                   const struct gfb_config *config) {
    return (struct gfb_record){
        .valid = streams->state == GFB_STREAM_WORK && streams->job == GFB_JOB_PLAN &&
                 gfb_hint_planner_emits(&streams->planner),
        .page = (streams->planner.group & gfb_group_mask(config)) << GFB_GROUP_SHIFT,
        .context = streams->grid.context,
        .access = GFB_ACCESS_PREFETCH,
        .hint = true,
    };
}

static uint64_t current(const struct gfb_streams *streams) {
    return UINT64_C(1) << streams->index;
}

static void choose_job(struct gfb_streams *streams, const struct gfb_config *config,
                       const struct gfb_registers *registers,
                       const struct gfb_streams_inputs *inputs, bool interrupted) {
    uint32_t index = 0;
    if (streams->load_pending) {
        streams->job = GFB_JOB_LOAD;
        streams->state = GFB_STREAM_STORE;
        index = gfb_register(registers, GFB_REG_STREAM_LOAD);
    } else if (!interrupted && inputs->reporting && inputs->drained && !streams->planned) {
        streams->job = GFB_JOB_PLAN;
        streams->state = GFB_STREAM_SCAN;
        streams->renewal = false;
        streams->grid.goes_on = streams->grid.unstarted && !inputs->unsure;
    } else if (!interrupted && inputs->sample) {
        streams->job = GFB_JOB_LEARN;
        streams->state = GFB_STREAM_FETCH;
        index = inputs->sample->pc;
    }
    streams->index = (uint8_t)(index & (config->streams - 1));
}

static void next_stream(struct gfb_streams *streams, const struct gfb_config *config) {
    streams->planned = streams->index == config->streams - 1;
    streams->state = streams->planned ? GFB_STREAM_IDLE : GFB_STREAM_SCAN;
    streams->grid.advanced &= !streams->planned;
    streams->index++;
}

static void load(struct gfb_streams *streams, const struct gfb_registers *registers) {
    const uint32_t shape = gfb_register(registers, GFB_REG_STREAM_SHAPE);
    const uint64_t base = (uint64_t)gfb_register(registers, GFB_REG_STREAM_BASE_HI) << 32 |
                          gfb_register(registers, GFB_REG_STREAM_BASE_LO);
    streams->table[streams->index] = (struct gfb_stream){
        .top = base >> (GFB_PAGE_SHIFT + GFB_GROUP_SHIFT),
        .used = (uint8_t)GFB_FIELD_OF(shape, STREAM_SHAPE_EXTRA_GROUPS),
        .reach = (uint8_t)GFB_FIELD_OF(shape, STREAM_SHAPE_EXTRA_RUNS),
        .seen = (uint16_t)GFB_FIELD_OF(shape, STREAM_SHAPE_GAP),
    };
    streams->flags.given |= current(streams);
    streams->flags.moved |= current(streams);
    streams->flags.learned &= ~current(streams);
    streams->flags.due &= ~current(streams);
    streams->load_pending = false;
    streams->state = GFB_STREAM_IDLE;
}

// The RTL spreads this over the states before; nothing that it reads can change in them.
static void learn(struct gfb_streams *streams, const struct gfb_config *config,
                  const struct gfb_sample *sample) {
    streams->renewal |= gfb_stream_learn(&streams->table[streams->index], &streams->flags,
                                         current(streams), config, sample);
    gfb_grid_see_block(&streams->grid, sample->block);
    streams->state = GFB_STREAM_IDLE;
}

static void plan(struct gfb_streams *streams, const struct gfb_config *config, uint32_t hint_ctrl,
                 bool hint_ready) {
    struct gfb_stream *stream = &streams->table[streams->index];
    struct gfb_stream_flags *flags = &streams->flags;
    if (streams->state == GFB_STREAM_SCAN && !((flags->given | flags->moved) & current(streams))) {
        next_stream(streams, config);
    } else if (streams->state == GFB_STREAM_STORE) {
        stream->until = (uint8_t)((streams->planner.lead + 1) / 2);
        flags->given &= ~current(streams);
        flags->moved &= ~current(streams);
        next_stream(streams, config);
    } else if (streams->state == GFB_STREAM_WORK && streams->planner.phase != GFB_PLANNER_DONE) {
        if (hint_ready)
            gfb_hint_planner_step(&streams->planner, stream, &streams->grid, hint_ctrl);
    } else if (streams->state++ == GFB_STREAM_DECIDE) {
        gfb_hint_planner_start(&streams->planner, stream, flags->given & current(streams),
                               flags->due & current(streams), &streams->grid, hint_ctrl);
    }
}

// What was learned outlives a kernel, as evidence for the next; what was due or given does not.
static void launch(struct gfb_streams *streams, const struct gfb_config *config,
                   const struct gfb_inputs *pins, uint32_t hint_ctrl) {
    const uint32_t context = streams->grid.context;
    gfb_grid_launch(&streams->grid, config, pins,
                    (uint8_t)GFB_FIELD_OF(hint_ctrl, HINT_CTRL_LEAST_WAVE));
    if (streams->grid.context != context)
        streams->flags.learned = 0;
    streams->flags.given &= streams->flags.moved;
    streams->flags.moved = streams->flags.due = 0;
    streams->renewal = false;
}

void gfb_streams_step(struct gfb_streams *streams, const struct gfb_config *config,
                      const struct gfb_registers *registers, const struct gfb_inputs *pins,
                      const struct gfb_streams_inputs *inputs) {
    const uint32_t hint_ctrl = gfb_register(registers, GFB_REG_HINT_CTRL);
    const bool enabled = gfb_hints_enabled(registers);
    const bool interrupted = !enabled || inputs->replay || pins->kernel_launch;
    const bool loading = streams->state == GFB_STREAM_STORE && streams->job == GFB_JOB_LOAD;

    if (streams->state == GFB_STREAM_IDLE)
        choose_job(streams, config, registers, inputs, interrupted);
    else if (interrupted || loading || (streams->job == GFB_JOB_PLAN && !inputs->reporting))
        streams->state = GFB_STREAM_IDLE;
    else if (streams->job == GFB_JOB_PLAN)
        plan(streams, config, hint_ctrl, inputs->hint_ready);
    else if (streams->state == GFB_STREAM_STORE)
        learn(streams, config, inputs->sample);
    else
        streams->state++;

    if (inputs->sm_active)
        streams->grid.unstarted = (pins->kernel_blocks & gfb_low_bits(config->block_bits)) != 0;
    if (inputs->new_group)
        gfb_grid_count_group(&streams->grid);
    if (inputs->replay)
        streams->flags.due = streams->grid.groups = 0;
    if (pins->kernel_launch)
        launch(streams, config, pins, hint_ctrl);
    if (loading)
        load(streams, registers);
    streams->load_pending |= inputs->load;
    streams->planned &= inputs->reporting;
    streams->renewal &= enabled;
}
