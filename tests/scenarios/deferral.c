#include "scenarios.h"

enum {
    CEILING = 200,
    // The way of a fault into the block, and of the end of a deferral out to the pin.
    MARGIN = 3 * LATENCY,
};

void start_deferring(struct bench *bench, uint32_t ceiling) {
    bench_write(bench, GFB_REG_INTR_ENABLE_SET, GFB_INTR_ENABLE_SET_RING_MASK);
    bench_write(bench, GFB_REG_DEFER_SETTLE, UINT32_MAX);
    bench_write(bench, GFB_REG_DEFER_CEILING, ceiling);
    bench_write(bench, GFB_REG_DEFER_CTRL, GFB_DEFER_CTRL_MODE_ALWAYS);
    bench_run(bench, LATENCY);
}

static uint64_t cycles_until_irq(struct bench *bench) {
    uint64_t start = bench->pair.cycle;
    BENCH_AWAIT(bench, bench->out->irq);
    return bench->pair.cycle - start;
}

static void begin_deferral(struct bench *bench) {
    start_ring(bench, UINT32_MAX);
    start_deferring(bench, CEILING);
    send_faults(bench, 1);
}

static void ceiling_ends_deferral(struct bench *bench) {
    begin_deferral(bench);
    uint64_t waited = cycles_until_irq(bench);
    EXPECT(waited + MARGIN >= CEILING && waited <= CEILING + MARGIN);
    EXPECT(!READ_FIELD(bench, PUT, HOLD));
}

static void expect_early_end_on(struct bench *bench, struct gfb_fault_pins fault) {
    bench_run(bench, CEILING / 4);
    EXPECT(READ_FIELD(bench, PUT, HOLD) && !bench->out->irq);
    bench_fault(bench, 0, fault);
    EXPECT(cycles_until_irq(bench) <= 2 * (uint64_t)MARGIN);
}

static void fatal_fault_ends_deferral(struct bench *bench) {
    struct gfb_fault_pins fatal = read_fault(9);
    fatal.type = FAULT_TYPE_VA_LIMIT;
    begin_deferral(bench);
    expect_early_end_on(bench, fatal);
}

static void fill_level_ends_deferral(struct bench *bench) {
    bench_write(bench, GFB_REG_DEFER_FILL, 3);
    begin_deferral(bench);
    send_faults(bench, 1);
    expect_early_end_on(bench, read_fault(9));
}

const struct scenario deferral_scenarios[] = {SCENARIO(ceiling_ends_deferral),
                                              SCENARIO(fatal_fault_ends_deferral),
                                              SCENARIO(fill_level_ends_deferral),
                                              {NULL}};
