// Each setup's cut in cycles against a grid's first, which is stock.
#ifndef GFB_CLI_SUMMARY_H
#define GFB_CLI_SUMMARY_H

#include "cli/grid.h"

enum statistic {
    MEAN,
    BEST,
    WORST,
    SHARE_OF_FLOOR,
    STATISTIC_COUNT,
};

extern const struct statistic_name { const char *title, *key; } statistic_names[STATISTIC_COUNT];

// In percent. The share is NAN unless there is a floor that gains.
struct summary {
    double statistics[STATISTIC_COUNT];
};

double cut_against(const struct simulation_result *stock, const struct simulation_result *result);
double cut_percent(const struct grid *grid, guint workload, guint setup);

// The first setup with policy `floor`, or 0 if there is none.
guint summary_floor_setup(const struct grid *grid);

// One for each setup. The caller frees them.
struct summary *summarize(const struct grid *grid);

#endif
