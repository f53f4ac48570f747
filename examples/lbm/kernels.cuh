// The two kernels. Both read the lattice once and write it once.
#ifndef LBM_KERNELS_CUH
#define LBM_KERNELS_CUH

#include "reference.h"

__global__ void one_step(const float *__restrict__ from, float *__restrict__ to, channel shape) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < shape.width)
        step_cell(from, to, shape, x, blockIdx.y);
}

// Each step after the first spoils a column on each side. Rounding up to a 32-byte sector keeps
// two thread blocks from writing parts of the same one.
__host__ __device__ constexpr int halo_columns(int fuse) {
    return (fuse - 1 + 7) / 8 * 8;
}

// What one step has produced and the next cannot use yet: it runs a row behind.
struct delay_line {
    float level[3], southward[3], southward_older[3];
};

// Replaces a cell that has just collided by what streams into the cell north of it.
template <int THREADS>
__device__ __forceinline__ void stream(float *cell, delay_line &delay,
                                       float (*exchange)[THREADS + 2]) {
#pragma unroll
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (step_x(direction))
            exchange[direction][threadIdx.x + 1 + step_x(direction)] = cell[direction];
    __syncthreads();
#pragma unroll
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (step_x(direction))
            cell[direction] = exchange[direction][threadIdx.x + 1];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        float level = cell[WEST + i], southward = cell[SOUTH_WEST + i];
        cell[WEST + i] = delay.level[i];
        cell[SOUTH_WEST + i] = delay.southward_older[i];
        delay.level[i] = level;
        delay.southward_older[i] = delay.southward[i];
        delay.southward[i] = southward;
    }
}

// A thread block sweeps a strip of `rows` rows from north to south, a thread to a column, with
// FUSE time steps in a pipeline. The lattice must be at least THREADS wide and over 2 FUSE high.
template <int FUSE, int THREADS>
__global__ void __launch_bounds__(THREADS)
    fused_steps(const float *__restrict__ from, float *__restrict__ to, channel shape, int rows) {
    constexpr int HALO = halo_columns(FUSE);
    // Two buffers in turn need only one barrier a step.
    __shared__ float exchange[2][DIRECTIONS][THREADS + 2];
    int column = blockIdx.x * (THREADS - 2 * HALO) + threadIdx.x - HALO;
    bool writes = threadIdx.x >= HALO && threadIdx.x < THREADS - HALO && column < shape.width;
    int x = wrap(column, shape.width);
    int first = blockIdx.y * rows, end = min(first + rows, shape.height);
    delay_line delays[FUSE - 1] = {};
    float cell[DIRECTIONS], ahead[DIRECTIONS];
    gather(ahead, from, shape, x, wrap(first - (FUSE - 1), shape.height));
    // Two rows a trip, so that the delay lines need no moves between registers.
    for (int pair = first - 2 * (FUSE - 1); pair < end; pair += 2) {
#pragma unroll
        for (int half = 0; half < 2; half++) {
            int y = pair + half, next_row = wrap(y + FUSE, shape.height);
#pragma unroll
            for (int direction = 0; direction < DIRECTIONS; direction++)
                cell[direction] = ahead[direction];
            gather(ahead, from, shape, x, next_row);
#pragma unroll
            for (int step = 0; step < FUSE; step++) {
                if (step > 0)
                    stream<THREADS>(cell, delays[step - 1],
                                    exchange[(half * (FUSE - 1) + step) % 2]);
                // This step is at row next_row - step - 1, and the walls are rows -1 and 0.
                update_cell(cell, unsigned(next_row - step) < 2, shape.fluid);
            }
            if (writes && y >= first && y < end)
                put(cell, to, shape, x, y);
        }
    }
}

#endif
