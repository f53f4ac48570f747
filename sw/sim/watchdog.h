// Ends a run that has stopped making progress.
#ifndef GFB_SIM_WATCHDOG_H
#define GFB_SIM_WATCHDOG_H

#include "sim/program.h"

struct watchdog {
    uint64_t patience_cycles;   // longer than any deferral
    uint64_t most_pages_waited; // by all the warps together

    uint64_t steps, migrated_pages; // as last seen; a step is an instruction or a kernel
    uint64_t batches_at_step;
    uint64_t fruitless_wakes;
};

struct watchdog watchdog_make(const struct simulation_settings *settings);

// Call after each interrupt has been served.
bool watchdog_after_wake(struct watchdog *watchdog, const struct program *program, GError **error);

// Call after patience_cycles have passed with no interrupt.
bool watchdog_after_silence(struct watchdog *watchdog, const struct program *program,
                            GError **error);

#endif
