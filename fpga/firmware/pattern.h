// The traffic generator's kernels. Each works from a source array to a result array, and a warp's
// access covers a whole page.
#ifndef GFB_FPGA_PATTERN_H
#define GFB_FPGA_PATTERN_H

#include "firmware/machine.h"

enum pattern_kind {
    PATTERN_STREAM,
    PATTERN_SPARSE,
    PATTERN_STENCIL,
    PATTERN_RANDOM,
    PATTERN_CHASE, // one warp at a time, so that there is nothing to gain
    PATTERN_COUNT,
};

extern const char *const pattern_names[PATTERN_COUNT];

struct pattern {
    enum pattern_kind kind;
    uint32_t blocks; // one for each page of the result
    uint32_t source_pages;
    uint32_t row_pages, pitch_pages; // sparse; stencil has rows too
    uint32_t seed;                   // random and chase
    uint32_t source_page, result_page;
};

// The sizes that stand-alone mode runs, as thread blocks. A chase has an eighth as many.
enum {
    SHORT_SCALE = 32,
    FULL_SCALE = 256,
};

struct pattern pattern_preset(enum pattern_kind kind, uint32_t scale);

bool pattern_uses_table(const struct pattern *pattern);

// The instructions that each warp runs.
uint32_t pattern_length(const struct pattern *pattern);

// Writes the program and the table through `write`, which takes what machine_write takes.
void pattern_load(const struct pattern *pattern,
                  void (*write)(void *context, uint32_t address, uint32_t value), void *context);

// The value for WRITE_KERNEL.
uint32_t pattern_kernel(const struct pattern *pattern);

#endif
