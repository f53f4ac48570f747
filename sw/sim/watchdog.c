#include "sim/watchdog.h"

#include "common/error.h"

#include <inttypes.h>

enum {
    SLACK_CYCLES = 1 << 20,
    MOST_FRUITLESS_WAKES = 256,
    BATCHES_FOR_A_PAGE = 4, // stale packets can waste a few
};

struct watchdog watchdog_make(const struct simulation_settings *settings) {
    const struct gpu_config *gpu = &settings->gpu;
    return (struct watchdog){
        .patience_cycles = (UINT64_C(1) << settings->block.timer_bits) + gpu->launch_cycles +
                           gpu->fault_cycles + settings->bus_cycles + SLACK_CYCLES,
        .most_pages_waited =
            (uint64_t)gpu->sms * gpu->warps_per_sm * gpu->faulted_accesses_per_warp * WARP_LANES,
    };
}

static bool has_stepped(struct watchdog *watchdog, const struct program *program) {
    uint64_t steps = gpu_counts(program->gpu)->warp_instructions + program->kernel;
    if (steps == watchdog->steps && program->state == PROGRAM_RUNNING)
        return false;
    watchdog->steps = steps;
    watchdog->batches_at_step = program->host->counts.batches;
    return true;
}

static bool stalled(const struct program *program, const char *reason, GError **error) {
    return fail(error, "kernel %zu (%s) makes no progress at cycle %" PRIu64 ": %s",
                program->kernel + 1, workload_kernel(program->workload, program->kernel)->name,
                program->host->board->now - program->start_cycle, reason);
}

bool watchdog_after_wake(struct watchdog *watchdog, const struct program *program, GError **error) {
    const struct host_counts *counts = &program->host->counts;
    bool fruitful =
        has_stepped(watchdog, program) || counts->migrated_pages != watchdog->migrated_pages;
    watchdog->migrated_pages = counts->migrated_pages;
    watchdog->fruitless_wakes = fruitful ? 0 : watchdog->fruitless_wakes + 1;
    if (watchdog->fruitless_wakes > MOST_FRUITLESS_WAKES)
        return stalled(program, "the driver keeps waking but moves no page", error);
    if ((counts->batches - watchdog->batches_at_step) / BATCHES_FOR_A_PAGE >
        watchdog->most_pages_waited)
        return stalled(program, "pages are evicted before the GPU can use them", error);
    return true;
}

bool watchdog_after_silence(struct watchdog *watchdog, const struct program *program,
                            GError **error) {
    if (has_stepped(watchdog, program))
        return true;
    if (program->host->board->device_active)
        return stalled(program, "the block takes no more faults", error);
    if (gpu_next_cycle(program->gpu) == UINT64_MAX)
        return stalled(program, "warps wait for a replay, but no interrupt comes", error);
    return true;
}
