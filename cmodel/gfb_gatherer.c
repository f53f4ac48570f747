#include "gfb_gatherer.h"

#include "gfb_counters.h"

#include <stddef.h>

static inline bool reporting(const struct gfb_timer *timer) {
    return timer->phase == GFB_DRAINING && timer->hold;
}

static inline bool drained(const struct gfb_gatherer *gatherer,
                           const struct gfb_registers *registers) {
    const bool hints_owed =
        reporting(&gatherer->timer) && gfb_hints_enabled(registers) && !gatherer->streams.planned;
    return gfb_merger_drained(&gatherer->merger) && !gatherer->merger.record.valid && !hints_owed &&
           !gfb_streams_planning(&gatherer->streams);
}

static inline void wire_timer(const struct gfb_gatherer *gatherer,
                              const struct gfb_registers *registers,
                              const struct gfb_gatherer_inputs *inputs,
                              struct gfb_timer_inputs *wires) {
    *wires = (struct gfb_timer_inputs){
        .verdict = gatherer->inspectors.verdict,
        .fault = inputs->fault->valid && gfb_gatherer_ready(gatherer, inputs->writer_ready),
        .fatal = inputs->fatal_in_intake,
        .replay = inputs->replay,
        .renewal = gatherer->streams.renewal,
        .drained = gatherer->timer.phase == GFB_DRAINING && drained(gatherer, registers),
        .in_transit = inputs->writer_busy || gfb_merger_busy(&gatherer->merger),
        .occupied = inputs->ring_occupied,
        .fill_reached = inputs->fill_reached,
    };
}

static inline bool merger_has_work(const struct gfb_gatherer *gatherer,
                                   const struct gfb_gatherer_inputs *inputs) {
    return inputs->fault->valid || inputs->replay || gatherer->timer.phase == GFB_DRAINING ||
           !gfb_merger_settled(&gatherer->merger) || gfb_streams_planning(&gatherer->streams) ||
           (inputs->ring_closed && gatherer->merger.map.used);
}

static struct gfb_map_outcome step_merger(struct gfb_gatherer *gatherer,
                                          const struct gfb_config *config,
                                          const struct gfb_registers *registers,
                                          const struct gfb_gatherer_inputs *inputs) {
    const uint32_t merge_ctrl = gfb_register(registers, GFB_REG_MERGE_CTRL);
    const uint8_t phase = gatherer->timer.phase;
    const struct gfb_merger_control control = {
        .record_ready = inputs->writer_ready,
        .forget =
            inputs->replay || inputs->ring_closed || gfb_streams_begin_plan(&gatherer->streams),
        .filter = merge_ctrl & GFB_MERGE_CTRL_FILTER_MASK,
        .capture = (merge_ctrl & GFB_MERGE_CTRL_RANGES_MASK) && phase != GFB_WAITING,
        .draining = phase == GFB_DRAINING,
        .planning = gfb_streams_planning(&gatherer->streams),
    };
    const struct gfb_record hint = gfb_streams_hint(&gatherer->streams, config);
    return gfb_merger_step(&gatherer->merger, config, control, inputs->fault, &hint);
}

static inline bool any_sm_valid(const struct gfb_config *config, const struct gfb_inputs *pins) {
    uint64_t valid = 0;
    for (uint32_t word = 0; word * 64 < config->sms; word++)
        valid |= pins->sm_valid[word] & gfb_low_bits(config->sms - word * 64);
    return valid != 0;
}

uint32_t gfb_gatherer_step(struct gfb_gatherer *gatherer, const struct gfb_config *config,
                           const struct gfb_registers *registers, const struct gfb_inputs *pins,
                           const struct gfb_gatherer_inputs *inputs) {
    struct gfb_timer_inputs for_timer;
    wire_timer(gatherer, registers, inputs, &for_timer);
    for_timer.launch = pins->kernel_launch;
    struct gfb_streams_inputs for_streams = {
        .replay = inputs->replay,
        .load = inputs->load,
        .reporting = reporting(&gatherer->timer),
        .drained = gfb_merger_drained(&gatherer->merger),
        .hint_ready = inputs->writer_ready,
        .sm_active = any_sm_valid(config, pins),
        .unsure = gatherer->inspectors.verdict.unsure,
        .sample = gatherer->sampler.offering ? &gatherer->sampler.offered : NULL,
    };
    const bool listening = gfb_hints_enabled(registers) && !inputs->replay && !pins->kernel_launch;
    const bool sample_taken = gfb_streams_take_sample(&gatherer->streams);

    struct gfb_map_outcome outcome = {0};
    if (merger_has_work(gatherer, inputs))
        outcome = step_merger(gatherer, config, registers, inputs);
    for_streams.new_group = outcome.new_group;
    gfb_streams_step(&gatherer->streams, config, registers, pins, &for_streams);
    gfb_sampler_step(&gatherer->sampler, config, pins, listening, sample_taken);
    gfb_inspectors_step(&gatherer->inspectors, config, pins,
                        gfb_register(registers, GFB_REG_DEFER_CTRL) &
                            GFB_DEFER_CTRL_DEPENDENCES_MASK,
                        inputs->replay);
    const struct gfb_timer_events timed =
        gfb_timer_step(&gatherer->timer, config, registers, &for_timer);

    return GFB_EVENT(FILTERED, outcome.filtered) | GFB_EVENT(MERGED, outcome.merged) |
           GFB_EVENT(DEFERRALS, timed.deferred) | GFB_EVENT(ENDED_VERDICT, timed.by_verdict) |
           GFB_EVENT(ENDED_BOUND, timed.by_bound) | GFB_EVENT(ENDED_URGENT, timed.urgently);
}

uint64_t gfb_gatherer_idle_cycles(const struct gfb_gatherer *gatherer,
                                  const struct gfb_registers *registers,
                                  const struct gfb_gatherer_inputs *inputs) {
    if (!gfb_inspectors_settled(&gatherer->inspectors) || !gfb_sampler_empty(&gatherer->sampler) ||
        !gfb_streams_at_rest(&gatherer->streams, registers) || merger_has_work(gatherer, inputs))
        return 0;
    struct gfb_timer_inputs for_timer;
    wire_timer(gatherer, registers, inputs, &for_timer);
    return gfb_timer_idle_cycles(&gatherer->timer, registers, &for_timer);
}
