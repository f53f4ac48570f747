// `gfb run gen:broadcast`, the one workload that takes several GPUs.
#ifndef GFB_CLI_BROADCAST_H
#define GFB_CLI_BROADCAST_H

#include "cli/record.h"

#define BROADCAST_HELP                                                                             \
    "gen:broadcast spreads a table over --gpus N along a tree, which is reordered unless\n"        \
    "--set broadcast=fixed. Its keys are size, steps, load, skew, jitter, seed and change.\n"

// Whether the command line asks for such a run.
bool broadcast_is_wanted(const struct options *options, const char *name);

// NULL on failure.
json_t *broadcast_record(const struct options *options, const char *name, const char *policy,
                         GError **error);

#endif
