// The report of `gfb compare`: each policy's cut in cycles against stock.
#ifndef GFB_CLI_COMPARISON_H
#define GFB_CLI_COMPARISON_H

#include "cli/grid.h"

// The grid's first setup is stock.
void comparison_append(const struct grid *grid, const struct options *options, GString *output);

#endif
