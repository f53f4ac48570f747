// The inspectors' verdicts, read from how long the interrupt is held, against the oracle's.
#include "oracle/verdict_oracle.h"
#include "scenarios.h"
#include "workloads/workload.h"

#include <stdio.h>
#include <string.h>

enum {
    SETTLE = 6,
    CEILING = 80,
    TRIAL_WARPS = 3,
    FUTURE_LENGTH = 24,
    CYCLES_PER_TRIAL = 1000, // of CYCLES; a trial takes about a tenth of that
    MOST_JUDGED =
        100, // accesses of one warp, so that a long loop does not outweigh the other kernels
    TWO_QUADS = 8,
    QUAD_0 = GFB_OPERAND_QUAD,
    QUAD_4 = GFB_OPERAND_QUAD | 4,
    R2 = GFB_OPERAND_SINGLE | 2,
    R3 = GFB_OPERAND_SINGLE | 3,
    R5 = GFB_OPERAND_SINGLE | 5,
};

struct placed_warp {
    uint32_t sm, slot;
    struct oracle_warp warp;
};

static void start_inspecting(struct bench *bench) {
    start_ring(bench, UINT32_MAX);
    start_deferring(bench, CEILING);
    bench_write(bench, GFB_REG_DEFER_SETTLE, SETTLE);
}

static void show_warp(struct bench *bench, const struct placed_warp *placed,
                      struct gfb_sm_pins state) {
    const struct oracle_warp *warp = &placed->warp;
    for (uint32_t i = 0; i < warp->fault_count; i++) {
        struct gfb_sm_pins pins = state;
        pins.access_valid = pins.access_faulted = true;
        pins.access_warp = (uint8_t)placed->slot;
        pins.access_destination = warp->destinations[i];
        bench_show(bench, placed->sm, &pins, 0);
    }
    size_t length = oracle_window_length(warp);
    for (size_t first = 0; first < length; first += bench->config->slots) {
        struct gfb_sm_pins pins = state;
        pins.window_valid = true;
        pins.window_first = first == 0;
        pins.window_warp = (uint8_t)placed->slot;
        pins.window_lanes = warp->lanes;
        for (size_t slot = 0; slot < MIN(bench->config->slots, length - first); slot++) {
            const struct oracle_instruction *instruction = &warp->future[first + slot];
            pins.window_class[slot] = instruction->class;
            memcpy(pins.window_operands[slot], instruction->operands, sizeof instruction->operands);
        }
        bench_show(bench, placed->sm, &pins, 0);
    }
}

// Whether a deferral ends well before its ceiling while the warps are in this state.
static bool ends_early(struct bench *bench, const struct placed_warp *warps, size_t count,
                       uint32_t switches) {
    bench_write(bench, GFB_REG_DEFER_CTRL,
                GFB_DEFER_CTRL_MODE_ALWAYS | GFB_DEFER_CTRL_INSPECT_MASK | switches);
    for (size_t i = 0; i < count; i++) {
        struct gfb_sm_pins state = {0};
        for (size_t other = 0; other < count; other++)
            if (warps[other].sm == warps[i].sm) {
                state.live |= (uint64_t)warps[other].warp.live << warps[other].slot;
                state.barrier |= (uint64_t)warps[other].warp.at_barrier << warps[other].slot;
            }
        show_warp(bench, &warps[i], state);
    }
    send_faults(bench, 1);
    bool early = cycles_until_irq(bench) < CEILING * 3 / 4;
    for (size_t i = 0; i < count; i++)
        bench_show(bench, warps[i].sm, &(struct gfb_sm_pins){0}, 0);
    finish_batch(bench);
    return early;
}

// A blocked warp ends any deferral, and an open one ends only an adaptive one.
static enum verdict verdict_on(struct bench *bench, const struct placed_warp *warps, size_t count,
                               bool dependences) {
    uint32_t switches = FIELD(DEFER_CTRL, DEPENDENCES, dependences);
    if (ends_early(bench, warps, count, switches))
        return VERDICT_BLOCKED;
    return ends_early(bench, warps, count, switches | GFB_DEFER_CTRL_ADAPTIVE_MASK)
               ? VERDICT_OPEN
               : VERDICT_COMING;
}

static enum verdict checked_verdict_on(struct bench *bench, const struct placed_warp *warps,
                                       size_t count, bool dependences) {
    static const char *const names[] = {"blocked", "open", "coming"};
    enum verdict wanted = VERDICT_BLOCKED;
    for (size_t i = 0; i < count; i++)
        wanted = MAX(wanted,
                     oracle_verdict(&warps[i].warp, bench->config->tracked_registers, dependences));
    enum verdict verdict = verdict_on(bench, warps, count, dependences);
    REQUIRE(verdict == wanted, "oracle: the verdict is '%s' where the rules say '%s'",
            names[verdict], names[wanted]);
    return verdict;
}

// A load into R2 has faulted. An add comes next, and then another access.
static enum verdict verdict_after_add(struct bench *bench, uint16_t source, bool dependences) {
    const struct oracle_instruction future[] = {{GFB_CLASS_PLAIN, {R5, source}},
                                                {GFB_CLASS_ACCESS, {R5}}};
    const struct placed_warp placed = {
        bench->config->sms - 1,
        bench->config->warps - 1,
        {true, false, UINT32_MAX, 1, {R2}, future, G_N_ELEMENTS(future)}};
    return verdict_on(bench, &placed, 1, dependences);
}

static void dependence_changes_verdict(struct bench *bench) {
    start_inspecting(bench);
    EXPECT_EQUAL(verdict_after_add(bench, R2, true), VERDICT_BLOCKED);
    EXPECT_EQUAL(verdict_after_add(bench, R3, true), VERDICT_COMING);
    EXPECT_EQUAL(verdict_after_add(bench, R3, false), VERDICT_BLOCKED);
}

static uint16_t operand_of(struct operand operand) {
    return (uint16_t)((operand.count ? g_bit_storage(operand.count) << 8 : 0) | operand.first);
}

static bool covers(struct operand operand, uint32_t number) {
    return number >= operand.first && number < operand.first + operand.count;
}

// Each register that the operand names blocks the warp alone, and the rest of two quads together do
// not.
static void try_in_window(struct bench *bench, uint32_t sm, struct operand operand, uint32_t slot,
                          size_t place) {
    struct oracle_instruction future[GFB_MAX_SLOTS] = {0};
    for (uint32_t i = 0; i < slot; i++)
        future[i].class = GFB_CLASS_PLAIN;
    future[slot].class = GFB_CLASS_ACCESS;
    future[slot].operands[place] = operand_of(operand);
    struct placed_warp one = {sm, 0, {true, false, 1, 1, {0}, future, slot + 1}};
    struct placed_warp others = one;
    others.warp.fault_count = 0;
    for (uint32_t waiting = 0; waiting < TWO_QUADS; waiting++) {
        one.warp.destinations[0] = operand_of((struct operand){(uint8_t)waiting, 1});
        if (covers(operand, waiting))
            EXPECT_EQUAL(verdict_on(bench, &one, 1, true), VERDICT_BLOCKED);
        else if (operand.count)
            others.warp.destinations[others.warp.fault_count++] = one.warp.destinations[0];
    }
    if (!operand.count)
        others.warp = (struct oracle_warp){true, false, 1, 2, {QUAD_0, QUAD_4}, future, slot + 1};
    EXPECT_EQUAL(verdict_on(bench, &others, 1, true), VERDICT_COMING);
}

static void try_as_destination(struct bench *bench, uint32_t sm, struct operand operand) {
    for (uint32_t needed = 0; needed < TWO_QUADS; needed++) {
        const struct oracle_instruction next = {GFB_CLASS_ACCESS,
                                                {operand_of((struct operand){(uint8_t)needed, 1})}};
        const struct placed_warp placed = {
            sm, 0, {true, false, 1, 1, {operand_of(operand)}, &next, 1}};
        EXPECT_EQUAL(verdict_on(bench, &placed, 1, true),
                     covers(operand, needed) ? VERDICT_BLOCKED : VERDICT_COMING);
    }
}

// Every operand within two quads. One of no registers names none, whatever its number.
static void try_operands(struct bench *bench, uint32_t sm) {
    static const uint8_t counts[] = {0, 1, 2, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        for (struct operand operand = {0, counts[i]}; operand.first < TWO_QUADS;
             operand.first += MAX(operand.count, 1)) {
            try_as_destination(bench, sm, operand);
            for (uint32_t slot = 0; slot < bench->config->slots; slot++)
                for (size_t place = 0; place < GFB_OPERANDS; place++)
                    try_in_window(bench, sm, operand, slot, place);
        }
}

static void try_empty_slots(struct bench *bench, uint32_t sm) {
    struct oracle_instruction future[GFB_MAX_SLOTS] = {0};
    for (uint32_t slot = 0; slot < bench->config->slots; slot++) {
        future[slot] = (struct oracle_instruction){GFB_CLASS_NONE, {QUAD_0, QUAD_4}};
        const struct placed_warp placed = {
            sm, 0, {true, false, 1, 2, {QUAD_0, QUAD_4}, future, slot + 1}};
        EXPECT_EQUAL(verdict_on(bench, &placed, 1, true), VERDICT_OPEN);
        future[slot] = (struct oracle_instruction){GFB_CLASS_PLAIN, {0}};
    }
}

static void every_operand_and_lane_counts(struct bench *bench) {
    const struct oracle_instruction access = {GFB_CLASS_ACCESS, {0}};
    start_inspecting(bench);
    for (uint32_t sm = 0; sm < MIN(bench->config->sms, 2); sm++) {
        try_operands(bench, sm);
        try_empty_slots(bench, sm);
        for (uint32_t lane = 0; lane < 32; lane++) {
            const struct placed_warp placed = {
                sm, 0, {true, false, 1U << lane, 1, {R2}, &access, 1}};
            EXPECT_EQUAL(verdict_on(bench, &placed, 1, true), VERDICT_COMING);
        }
    }
}

static struct oracle_warp random_warp(struct random *random, struct oracle_instruction *future) {
    uint32_t registers = RANDOM_PICK(random, 16, 64, REGISTERS);
    uint32_t operand_chance = RANDOM_PICK(random, 20, 100, 400);
    for (size_t i = 0; i < FUTURE_LENGTH; i++) {
        future[i] = (struct oracle_instruction){GFB_CLASS_PLAIN, {0}};
        if (random_chance(random, 150))
            future[i].class =
                (uint8_t)RANDOM_PICK(random, GFB_CLASS_ACCESS, GFB_CLASS_ACCESS, GFB_CLASS_BARRIER,
                                     GFB_CLASS_BRANCH, GFB_CLASS_EXIT);
        for (size_t operand = 0; operand < GFB_OPERANDS; operand++)
            if (random_chance(random, operand_chance))
                future[i].operands[operand] = random_operand(random, registers);
    }
    struct oracle_warp warp = {.future = future, .future_length = FUTURE_LENGTH};
    warp.live = random_chance(random, 900);
    warp.at_barrier = random_chance(random, 100);
    warp.lanes = RANDOM_PICK(random, UINT32_MAX, 1U << random_below(random, 32), 0);
    warp.fault_count = RANDOM_PICK(random, 0, 1, 1, 1, 1, 2, 3, MOST_FAULTS - 1, MOST_FAULTS);
    for (size_t i = 0; i < warp.fault_count; i++)
        warp.destinations[i] = random_operand(random, registers);
    return warp;
}

static void verdicts_follow_rules(struct bench *bench) {
    struct random *random = &bench->random;
    const struct gfb_config *config = bench->config;
    start_inspecting(bench);
    uint64_t trials = bench->cycles_wanted / CYCLES_PER_TRIAL;
    for (uint64_t trial = 0; trial < trials; trial++) {
        struct oracle_instruction futures[TRIAL_WARPS][FUTURE_LENGTH];
        struct placed_warp warps[TRIAL_WARPS];
        uint32_t count = RANDOM_PICK(random, 1, 1, 2, TRIAL_WARPS);
        count = MIN(count, config->warps);
        uint32_t first_sm = random_below(random, config->sms);
        uint32_t first_slot = random_below(random, config->warps);
        for (uint32_t i = 0; i < count; i++) {
            warps[i].sm = (first_sm + random_below(random, 2)) % config->sms;
            warps[i].slot = (first_slot + i) % config->warps;
            warps[i].warp = random_warp(random, futures[i]);
        }
        checked_verdict_on(bench, warps, count, random_chance(random, 900));
    }
    printf("# figure verdicts_checked %" PRIu64 "\n", trials);
}

struct timeliness {
    uint32_t verdicts, early, late;
};

static struct oracle_instruction instruction_of(const struct operation *operation) {
    struct oracle_instruction made = {GFB_CLASS_PLAIN, {operand_of(operation->destination)}};
    for (size_t i = 0; i < MIN(operation->source_count, GFB_OPERANDS - 1U); i++)
        made.operands[i + 1] = operand_of(operation->sources[i]);
    if (operation->space == SPACE_GLOBAL)
        made.class = GFB_CLASS_ACCESS;
    else if (operation->flow == FLOW_BRANCH || operation->flow == FLOW_EXIT)
        made.class = GFB_CLASS_BRANCH;
    else if (operation->flow != FLOW_NEXT)
        made.class = GFB_CLASS_BARRIER;
    return made;
}

// Every access faults. The verdict is taken after each, and a replay comes once the warp is stuck.
static void judge_warp(struct bench *bench, const struct kernel *kernel,
                       const struct warp_trace *trace, struct timeliness *counts) {
    g_autofree struct oracle_instruction *code = g_new(struct oracle_instruction, trace->length);
    for (size_t i = 0; i < trace->length; i++)
        code[i] = instruction_of(&kernel->operations[trace->instructions[i].operation]);
    struct placed_warp placed = {.warp.live = true};
    struct oracle_warp *warp = &placed.warp;
    const uint32_t limit = counts->verdicts + MOST_JUDGED;
    for (size_t i = 0; i < trace->length && counts->verdicts < limit; i++) {
        if (code[i].class != GFB_CLASS_ACCESS || !trace->instructions[i].mask)
            continue;
        warp->destinations[warp->fault_count++] = code[i].operands[0];
        warp->lanes = trace->instructions[i].mask;
        warp->future = &code[i + 1];
        warp->future_length = trace->length - i - 1;
        bool blocked = checked_verdict_on(bench, &placed, 1, true) == VERDICT_BLOCKED;
        bool stuck = !oracle_reaches_access(warp);
        counts->verdicts++;
        counts->early += blocked && !stuck;
        counts->late += stuck && !blocked;
        if (stuck)
            warp->fault_count = 0;
    }
}

// The first warp of the middle thread block stands for each kernel.
static void judge_trace(struct bench *bench, const char *path, struct timeliness *counts) {
    g_autoptr(GError) error = NULL;
    struct workload *workload = workload_open(path, NULL, &error);
    REQUIRE(workload, "%s", error->message);
    for (size_t index = 0; index < workload_kernel_count(workload); index++) {
        const struct kernel *kernel = workload_kernel(workload, index);
        if (!kernel->blocks)
            continue;
        const struct thread_block *block = workload_block(workload, index, kernel->blocks / 2);
        judge_warp(bench, kernel, &block->warps[0], counts);
        workload_release(workload, block);
    }
    workload_close(workload);
}

// On the workload that the environment's VERDICT_TRACE names, or else on the examples.
static void verdicts_on_traces(struct bench *bench) {
    static const char *const examples[] = {"crop", "embed", "jacobi", "saxpy", "window"};
    const char *chosen = g_getenv("VERDICT_TRACE");
    struct timeliness counts = {0};
    start_inspecting(bench);
    if (chosen)
        judge_trace(bench, chosen, &counts);
    for (size_t i = 0; !chosen && i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_build_filename("examples", "traces", examples[i], NULL);
        judge_trace(bench, path, &counts);
    }
    EXPECT(counts.verdicts > 0);
    printf("# figure trace_verdicts %u\n# figure early %u\n# figure late %u\n", counts.verdicts,
           counts.early, counts.late);
}

const struct scenario verdict_scenarios[] = {SCENARIO(dependence_changes_verdict),
                                             SCENARIO(every_operand_and_lane_counts),
                                             SCENARIO(verdicts_follow_rules),
                                             SCENARIO(verdicts_on_traces),
                                             {NULL}};
