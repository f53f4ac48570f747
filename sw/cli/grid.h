// Simulates each of some workloads under each of some setups, on several threads.
#ifndef GFB_CLI_GRID_H
#define GFB_CLI_GRID_H

#include "cli/setup.h"

// Each array is the caller's, and has a row of setups for each workload.
struct grid {
    char **workloads;
    guint workload_count;
    const struct setup *setups;
    guint setup_count;
    guint jobs;
    struct simulation_result *results;
    struct listener **listeners; // NULL for none
    bool *wanted;                // NULL for all

    // If set, a worker calls it as each result comes, and one failure does not stop the rest.
    bool (*keep)(const struct grid *grid, size_t cell, GError **error);
    void *context;
};

static inline struct grid grid_make(char **workloads, const struct setup *setups,
                                    guint setup_count) {
    return (struct grid){workloads, g_strv_length(workloads), setups, setup_count, .jobs = 1};
}

static inline size_t grid_cell(const struct grid *grid, guint workload, guint setup) {
    return (size_t)workload * grid->setup_count + setup;
}

static inline size_t grid_size(const struct grid *grid) {
    return grid_cell(grid, grid->workload_count, 0);
}

static inline struct simulation_result *grid_result(const struct grid *grid, guint workload,
                                                    guint setup) {
    return &grid->results[grid_cell(grid, workload, setup)];
}

bool grid_wants_row(const struct grid *grid, guint workload);

// A mistyped path should not come to light only after the workloads before it have run.
bool grid_check_paths(const struct grid *grid, GError **error);

// Opens each workload once and prints its warnings. Results, warnings and the error reported are
// the same for any number of jobs.
bool grid_simulate(const struct grid *grid, GError **error);

#endif
