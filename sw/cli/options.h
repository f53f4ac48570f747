// The command line.
#ifndef GFB_CLI_OPTIONS_H
#define GFB_CLI_OPTIONS_H

#include <glib.h>
#include <stdbool.h>

// The strings last as long as the process.
struct options {
    const char *gpu, *host, *block, *backend;
    const char *policy, *memory, *vcd, *gpus; // NULL unless given
    const char *jobs, *html, *timeline, *ring_dump, *results, *part, *slurm;
    const char *port, *timeout, *driver, *scenario;
    const char *hints, *output;
    char **assignments, **variations; // NULL unless given
    char **operands;
    gboolean json, csv, merge, help;
};

// Which options a command takes.
enum option_set {
    OPTIONS_MACHINE = 1 << 0,
    OPTIONS_SIMULATION = 1 << 1,
    OPTIONS_FORMAT = 1 << 2,
    OPTIONS_RUN = 1 << 3,
    OPTIONS_GRID = 1 << 4,
    OPTIONS_PAGE = 1 << 5,
    OPTIONS_SWEEP = 1 << 6,
    OPTIONS_PORT = 1 << 7,
    OPTIONS_DEMO = 1 << 8,
    OPTIONS_HOIST = 1 << 9,
    OPTIONS_HINTS = 1 << 10,
    OPTIONS_SIMULATING = OPTIONS_MACHINE | OPTIONS_SIMULATION | OPTIONS_FORMAT,
};

struct command {
    const char *name, *operands, *summary, *details;
    unsigned option_sets;
    // What it appends to `output` is printed only if it succeeds.
    bool (*run)(const struct options *options, GString *output, GError **error);
};

// arguments[0] is the command's name. With --help, appends the command's help to `output`.
bool options_parse(struct options *options, const struct command *command, char **arguments,
                   GString *output, GError **error);

bool options_jobs(const struct options *options, guint *jobs, GError **error);

#endif
