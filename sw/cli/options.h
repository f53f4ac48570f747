// The command line.
#ifndef GFB_CLI_OPTIONS_H
#define GFB_CLI_OPTIONS_H

#include <glib.h>
#include <stdbool.h>

// The strings last as long as the process.
struct options {
    const char *gpu, *host, *block, *backend;
    const char *policy, *memory, *vcd; // NULL unless given
    const char *jobs;
    char **assignments; // NULL unless given
    char **operands;
    gboolean json, csv, help;
};

// Which options a command takes, beyond those that describe the machine.
enum option_set {
    OPTIONS_SIMULATION = 1 << 0,
    OPTIONS_RUN = 1 << 1,
    OPTIONS_COMPARE = 1 << 2,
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

#endif
