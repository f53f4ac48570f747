// Drives fluid between two walls until it is steady, and compares its speed with the parabola that
// the Navier-Stokes equations give. Fails if any row is off by more than 1%.
#include "reference.h"

#include <stdio.h>

enum {
    WIDTH = 3,
    HEIGHT = 34,
    STEPS = 20000,
    VALUES = DIRECTIONS * HEIGHT * WIDTH,
};

// A wall's surface is half way between its row and the fluid's first.
static double exact_speed(struct fluid fluid, int y) {
    double viscosity = (1.0 / fluid.rate - 0.5) / 3;
    return fluid.shift * fluid.rate / (2 * viscosity) * (y - 0.5) * (HEIGHT - 1.5 - y);
}

static double worst_error(struct fluid fluid) {
    struct channel channel = {WIDTH, HEIGHT, fluid};
    float lattices[2][VALUES] = {{0}};
    for (int step = 0; step < STEPS; step++)
        reference_step(lattices[step % 2], lattices[1 - step % 2], channel);
    double worst = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        float cell[DIRECTIONS];
        gather(cell, lattices[STEPS % 2], channel, 0, y);
        // The speed is that in the middle of a step, when half the force has acted.
        double error =
            fabs((velocity_x(cell) + fluid.shift * fluid.rate / 2) / exact_speed(fluid, y) - 1);
        if (isnan(error) || error > worst)
            worst = error;
    }
    return worst;
}

int main(void) {
    static const float RELAXATION_TIMES[] = {0.8F, 0.9F, 1.0F};
    int failed = 0;
    for (size_t i = 0; i < sizeof RELAXATION_TIMES / sizeof *RELAXATION_TIMES; i++) {
        double error = worst_error((struct fluid){1 / RELAXATION_TIMES[i], 1e-5F});
        printf("relaxation time %.1f: the worst row is off by %.2f%%\n", RELAXATION_TIMES[i],
               100 * error);
        failed |= !(error <= 0.01);
    }
    return failed;
}
