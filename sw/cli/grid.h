// Simulates each of some workloads under each of some setups, on several threads.
#ifndef GFB_CLI_GRID_H
#define GFB_CLI_GRID_H

#include "cli/setup.h"

struct grid {
    char **workloads;
    guint workload_count;
    const struct setup *setups; // they agree on memory_percent
    guint setup_count;
    struct simulation_result *results; // the caller's, with a row of setups for each workload
};

static inline struct simulation_result *grid_result(const struct grid *grid, guint workload,
                                                    guint setup) {
    return &grid->results[(size_t)workload * grid->setup_count + setup];
}

// Opens each workload once and prints its warnings. Results, warnings and the error reported are
// the same for any number of jobs.
bool grid_simulate(const struct grid *grid, guint jobs, GError **error);

#endif
