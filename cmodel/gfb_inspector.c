#include "gfb_inspector.h"

#include <string.h>

// A warp with this many faulted accesses issues no more.
enum {
    MOST_FAULTS = 8
};

static uint64_t tracked(const struct gfb_config *config, uint16_t operand) {
    static const uint8_t spans[] = {0, 0x1, 0x3, 0xF}, alignments[] = {0xFF, 0xFF, 0xFE, 0xFC};
    const uint32_t size = operand >> 8 & 3;
    return (uint64_t)spans[size] << (operand & alignments[size] & (config->tracked_registers - 1));
}

// The oldest instruction that stalls, accesses memory or may turn away decides.
static void decide(struct gfb_inspector *inspector) {
    const uint64_t warp = UINT64_C(1) << inspector->checked.warp;
    const uint32_t deciding =
        inspector->checked.stalls | inspector->checked.accesses | inspector->checked.turns;
    const uint32_t oldest = deciding & -deciding;
    if (!inspector->checked.first && !inspector->undecided)
        return;
    inspector->blocked &= ~warp;
    inspector->eager &= ~warp;
    if (oldest & inspector->checked.stalls)
        inspector->blocked |= warp;
    else if (oldest & inspector->checked.accesses)
        inspector->eager |= warp;
    inspector->undecided = !deciding;
}

static void check_beat(struct gfb_inspector *inspector, const struct gfb_config *config) {
    const uint8_t warp = inspector->beat.warp;
    inspector->checked.valid = inspector->beat.valid;
    if (!inspector->checked.valid)
        return;
    inspector->checked.first = inspector->beat.first;
    inspector->checked.warp = warp;
    inspector->checked.accesses = inspector->beat.accesses;
    inspector->checked.turns = inspector->beat.turns;
    inspector->checked.stalls = inspector->beat.barriers;
    for (uint32_t slot = 0; slot < config->slots; slot++)
        if (inspector->beat.registers[slot] & inspector->waiting_registers[warp])
            inspector->checked.stalls |= (uint8_t)(1U << slot);
}

static void note_fault(struct gfb_inspector *inspector, bool dependences) {
    const uint8_t warp = inspector->fault.warp;
    uint8_t *count = &inspector->fault_counts[warp];
    inspector->waiting_registers[warp] =
        (*count ? inspector->waiting_registers[warp] : 0) | inspector->fault.registers;
    if (*count == MOST_FAULTS - 1 || !dependences)
        inspector->full |= UINT64_C(1) << warp;
    if (*count != MOST_FAULTS - 1)
        ++*count;
}

static void take_beat(struct gfb_inspector *inspector, const struct gfb_config *config,
                      const struct gfb_sm_pins *pins) {
    // Unlike the RTL, drop at once a beat that the next stage would: one whose warp has no fault.
    inspector->beat.warp = gfb_warp_index(config, pins->window_warp);
    inspector->beat.valid = inspector->fault_counts[inspector->beat.warp] != 0;
    if (!inspector->beat.valid)
        return;
    uint32_t accesses = 0, barriers = 0, turns = 0;
    for (uint32_t slot = 0; slot < config->slots; slot++) {
        const uint32_t class = pins->window_class[slot] & 7;
        accesses |= (uint32_t)(class == GFB_CLASS_ACCESS && pins->window_lanes) << slot;
        barriers |= (uint32_t)(class == GFB_CLASS_BARRIER) << slot;
        turns |= (uint32_t)(class >= GFB_CLASS_BRANCH) << slot;
        uint64_t registers = 0;
        for (uint32_t operand = 0; class != GFB_CLASS_NONE && operand < GFB_OPERANDS; operand++)
            registers |= tracked(config, pins->window_operands[slot][operand]);
        inspector->beat.registers[slot] = registers;
    }
    inspector->beat.first = pins->window_first;
    inspector->beat.accesses = (uint8_t)accesses;
    inspector->beat.barriers = (uint8_t)barriers;
    inspector->beat.turns = (uint8_t)turns;
}

static void take_pins(struct gfb_inspector *inspector, const struct gfb_config *config,
                      const struct gfb_sm_pins *pins) {
    inspector->runnable = gfb_runnable_warps(config, pins);
    if (pins->access_valid & pins->access_faulted) {
        inspector->fault.warp = gfb_warp_index(config, pins->access_warp);
        inspector->fault.valid = inspector->fault.warp < config->warps;
        inspector->fault.registers = tracked(config, pins->access_destination);
    }
    if (pins->window_valid)
        take_beat(inspector, config, pins);
}

static uint64_t open_warps(const struct gfb_inspector *inspector) {
    return inspector->runnable & ~(inspector->full | inspector->blocked);
}

static bool is_coming(const struct gfb_inspector *inspector) {
    return inspector->fault.valid | ((open_warps(inspector) & inspector->eager) != 0);
}

bool gfb_inspector_step(struct gfb_inspector *inspector, const struct gfb_config *config,
                        const struct gfb_sm_pins *pins, bool dependences, bool replay) {
    inspector->coming = is_coming(inspector);
    inspector->unsure = open_warps(inspector) != 0;
    if (replay) {
        inspector->full = inspector->blocked = inspector->eager = 0;
        inspector->checked.valid = inspector->undecided = false;
        memset(inspector->fault_counts, 0, sizeof inspector->fault_counts);
    } else {
        if (inspector->checked.valid)
            decide(inspector);
        check_beat(inspector, config);
        if (inspector->fault.valid)
            note_fault(inspector, dependences);
    }
    inspector->fault.valid = inspector->beat.valid = false;
    if (pins)
        take_pins(inspector, config, pins);
    return inspector->beat.valid | inspector->checked.valid | inspector->fault.valid |
           (inspector->coming != is_coming(inspector)) |
           (inspector->unsure != (open_warps(inspector) != 0));
}
