// The plain solver. A lattice is nine planes of `height` rows, one plane for each direction. It
// wraps round at its edges, and its first and last rows are walls.
#ifndef LBM_REFERENCE_H
#define LBM_REFERENCE_H

#include "cell.h"

struct channel {
    int width, height;
    struct fluid fluid;
};

// The populations that stream into a cell.
CELL_FUNCTION void gather(float *cell, const float *from, struct channel channel, int x, int y) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int row = direction * channel.height + wrap(y - step_y(direction), channel.height);
        cell[direction] = from[row * channel.width + wrap(x - step_x(direction), channel.width)];
    }
}

CELL_FUNCTION void put(const float *cell, float *to, struct channel channel, int x, int y) {
    for (int direction = 0; direction < DIRECTIONS; direction++)
        to[(direction * channel.height + y) * channel.width + x] = cell[direction];
}

CELL_FUNCTION void step_cell(const float *from, float *to, struct channel channel, int x, int y) {
    float cell[DIRECTIONS];
    gather(cell, from, channel, x, y);
    update_cell(cell, y == 0 || y == channel.height - 1, channel.fluid);
    put(cell, to, channel, x, y);
}

static inline void reference_step(const float *from, float *to, struct channel channel) {
    for (int y = 0; y < channel.height; y++)
        for (int x = 0; x < channel.width; x++)
            step_cell(from, to, channel, x, y);
}

#endif
