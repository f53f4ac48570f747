#include "cli/summary.h"

#include <math.h>

const struct statistic_name statistic_names[STATISTIC_COUNT] = {
    {"mean", "mean_cut_percent"},
    {"best", "best_cut_percent"},
    {"worst", "worst_cut_percent"},
    {"share of floor", "share_of_floor_percent"},
};

double cut_against(const struct simulation_result *stock, const struct simulation_result *result) {
    return 100 * (1 - (double)result->cycles / (double)stock->cycles);
}

double cut_percent(const struct grid *grid, guint workload, guint setup) {
    return cut_against(grid_result(grid, workload, 0), grid_result(grid, workload, setup));
}

guint summary_floor_setup(const struct grid *grid) {
    for (guint setup = 1; setup < grid->setup_count; setup++)
        if (grid->setups[setup].simulation.policy == POLICY_FLOOR)
            return setup;
    return 0;
}

struct summary *summarize(const struct grid *grid) {
    struct summary *summaries = g_new0(struct summary, grid->setup_count);
    for (guint setup = 0; setup < grid->setup_count; setup++) {
        double *statistics = summaries[setup].statistics;
        statistics[BEST] = statistics[WORST] = cut_percent(grid, 0, setup);
        for (guint workload = 0; workload < grid->workload_count; workload++) {
            double cut = cut_percent(grid, workload, setup);
            statistics[MEAN] += cut / grid->workload_count;
            statistics[BEST] = MAX(statistics[BEST], cut);
            statistics[WORST] = MIN(statistics[WORST], cut);
        }
    }
    for (guint setup = 0; setup < grid->setup_count; setup++) {
        double floor_mean = summaries[summary_floor_setup(grid)].statistics[MEAN];
        double *statistics = summaries[setup].statistics;
        statistics[SHARE_OF_FLOOR] = floor_mean > 0 ? 100 * statistics[MEAN] / floor_mean : NAN;
    }
    return summaries;
}
