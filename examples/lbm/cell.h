// One cell of a D2Q9 lattice, for the CPU and the GPU alike. A population is stored less its value
// at rest, so zeros are still fluid. Every fused multiply-add is written out: with contraction
// turned off, all processors round alike.
#ifndef LBM_CELL_H
#define LBM_CELL_H

#include <math.h>

#ifdef __CUDACC__
#define CELL_FUNCTION static __host__ __device__ __forceinline__
#else
#define CELL_FUNCTION static inline
#endif

// Rows are numbered from north to south. Opposite directions add up to SOUTH_EAST.
enum {
    NORTH_WEST,
    NORTH,
    NORTH_EAST,
    WEST,
    REST,
    EAST,
    SOUTH_WEST,
    SOUTH,
    SOUTH_EAST,
    DIRECTIONS,
};

struct fluid {
    float rate;  // 1 / relaxation time
    float shift; // the eastward force on each cell, times the relaxation time
};

CELL_FUNCTION int step_x(int direction) {
    return direction % 3 - 1;
}

CELL_FUNCTION int step_y(int direction) {
    return direction / 3 - 1;
}

// For a position that is less than `size` outside.
CELL_FUNCTION int wrap(int position, int size) {
    return position < 0 ? position + size : position >= size ? position - size : position;
}

CELL_FUNCTION float column_sum(const float *cell, int northern) {
    return cell[northern] + cell[northern + 3] + cell[northern + 6];
}

CELL_FUNCTION float velocity_x(const float *cell) {
    return column_sum(cell, NORTH_EAST) - column_sum(cell, NORTH_WEST);
}

// Relaxes a direction and its opposite. `speed` is the component along it.
CELL_FUNCTION void relax_pair(float *cell, int direction, float weight, float base, float speed,
                              float rate) {
    int opposite = SOUTH_EAST - direction;
    float share = weight * rate;
    float even = fmaf(speed * speed, 4.5F * share, base * share);
    cell[direction] = fmaf(speed, 3 * share, fmaf(cell[direction], 1 - rate, even));
    cell[opposite] = fmaf(-speed, 3 * share, fmaf(cell[opposite], 1 - rate, even));
}

// BGK collision towards He and Luo's incompressible equilibrium. The force acts by shifting
// that equilibrium's velocity, as Shan and Chen's does.
CELL_FUNCTION void collide(float *cell, struct fluid fluid) {
    float density =
        column_sum(cell, NORTH_WEST) + column_sum(cell, NORTH) + column_sum(cell, NORTH_EAST);
    float east = velocity_x(cell) + fluid.shift;
    float south = (cell[SOUTH_WEST] + cell[SOUTH] + cell[SOUTH_EAST]) -
                  (cell[NORTH_WEST] + cell[NORTH] + cell[NORTH_EAST]);
    float base = fmaf(fmaf(east, east, south * south), -1.5F, density);
    cell[REST] = fmaf(cell[REST], 1 - fluid.rate, base * (4.0F / 9 * fluid.rate));
    relax_pair(cell, EAST, 1.0F / 9, base, east, fluid.rate);
    relax_pair(cell, SOUTH, 1.0F / 9, base, south, fluid.rate);
    relax_pair(cell, SOUTH_EAST, 1.0F / 36, base, east + south, fluid.rate);
    relax_pair(cell, NORTH_EAST, 1.0F / 36, base, east - south, fluid.rate);
}

// A cell of the wall sends each population back the way it came.
CELL_FUNCTION void update_cell(float *cell, int is_wall, struct fluid fluid) {
    if (!is_wall) {
        collide(cell, fluid);
        return;
    }
    for (int direction = 0; direction < REST; direction++) {
        float arrived = cell[direction];
        cell[direction] = cell[SOUTH_EAST - direction];
        cell[SOUTH_EAST - direction] = arrived;
    }
}

#endif
