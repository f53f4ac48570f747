// Stand-alone mode: races the policies on each pattern, for a serial terminal and the LEDs.
#ifndef GFB_FPGA_CONSOLE_H
#define GFB_FPGA_CONSOLE_H

#include "firmware/server.h"

struct console {
    struct machine *machine;
    uint32_t pattern_choice, policy_choice; // the count of either means all in turn
    bool short_patterns, hurried;

    enum {
        CONSOLE_LOADING,
        CONSOLE_STARTING,
        CONSOLE_RUNNING
    } phase;
    uint32_t kind, policy; // running or next
    uint32_t stock_cycles, best_cycles, best_policy;
    struct pattern pattern;
    struct server server;
};

// Each returns for how many ticks the board should rest before the next console_step.
uint32_t console_start(struct console *console, struct machine *machine);
uint32_t console_key(struct console *console, uint32_t key);
uint32_t console_step(struct console *console);

#endif
