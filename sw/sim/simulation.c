#include "sim/simulation.h"

#include "common/error.h"
#include "sim/policy.h"
#include "sim/watchdog.h"

const char *const host_term_names[TERM_COUNT + 1] = {
#define HOST_TERM_NAME(constant, name) [constant] = (name),
    HOST_TERMS(HOST_TERM_NAME)
#undef HOST_TERM_NAME
};

struct simulation {
    struct host host;
    struct program program;
    struct watchdog watchdog;
    struct gfb_driver driver;
};

void simulation_default_settings(struct simulation_settings *settings) {
    struct gfb_driver_settings stock = gfb_driver_stock_settings();
    *settings = (struct simulation_settings){
        .gpu = settings->gpu,
        .host = settings->host,
        .block = settings->block,
        .policy = POLICY_FULL,
        .timer_ns = 1000,
        .quiet_ns = 1000,
        .dependences = true,
        .filter = true,
        .ranges = true,
        .hints = true,
        .batch_packets = stock.batch_packets,
        .prefetch_threshold = stock.prefetch_threshold,
        .ring_entries = 4096,
        .bus_cycles = 32,
    };
}

static bool check_settings(const struct simulation_settings *settings, GError **error) {
    const struct gpu_config *gpu = &settings->gpu;
    const struct gfb_config *block = &settings->block;
    uint32_t tlbs = (gpu->sms + gpu->sms_per_tlb - 1) / gpu->sms_per_tlb;
    if (block->sms < gpu->sms || block->warps < gpu->warps_per_sm || block->ports < tlbs)
        return fail(error,
                    "the GPU has %u SMs of %u warps and %u micro-TLBs, but the block has only "
                    "sms = %u, warps = %u and ports = %u",
                    gpu->sms, gpu->warps_per_sm, tlbs, block->sms, block->warps, block->ports);
    if (settings->memory_bytes > 0 && settings->memory_bytes < GFB_PAGE_BYTES)
        return fail(error, "the GPU's memory must hold at least one page of 4 KiB");
    return true;
}

// No more than the block can index and address.
static uint32_t usable_ring_entries(const struct simulation_settings *settings) {
    uint32_t addressable_bits =
        settings->block.axi_address_bits - g_bit_storage(GFB_ENTRY_BYTES - 1);
    return MIN(settings->ring_entries, 1U << MIN(settings->block.ring_bits, addressable_bits));
}

struct host simulation_host(const struct simulation_settings *settings, struct backend *backend) {
    struct address_space *space = address_space_create(settings->block.address_bits);
    uint64_t memory_bytes = settings->memory_bytes ? settings->memory_bytes : UINT64_MAX;
    return (struct host){
        .config = settings->host,
        .core_mhz = settings->gpu.core_mhz,
        .price_demanded_pages = settings->price_demanded_pages,
        .board = board_create(backend, &settings->block, usable_ring_entries(settings),
                              settings->bus_cycles),
        .space = space,
        .memory = gpu_memory_create(space, memory_bytes / GFB_PAGE_BYTES),
    };
}

static struct simulation *create(struct workload *workload,
                                 const struct simulation_settings *settings,
                                 struct backend *backend, const struct progress *progress) {
    struct simulation *simulation = g_new0(struct simulation, 1);
    simulation->host = simulation_host(settings, backend);
    struct board *board = simulation->host.board;
    host_init(&simulation->host);
    simulation->program = (struct program){
        .workload = workload,
        .policy = settings->policy,
        .progress = progress,
        .host = &simulation->host,
        .gpu = gpu_create(&settings->gpu, &settings->block, simulation->host.space, &board->pins),
    };
    board->device = program_device(&simulation->program);
    simulation->host.recorder = recorder_create(&simulation->program, settings->listeners);
    simulation->watchdog = watchdog_make(settings);
    return simulation;
}

static void destroy(struct simulation *simulation) {
    g_clear_error(&simulation->program.error);
    gpu_destroy(simulation->program.gpu);
    recorder_destroy(simulation->host.recorder);
    host_clear(&simulation->host);
    g_free(simulation);
}

static bool check_driver(const struct simulation *simulation, enum gfb_result status,
                         GError **error) {
    if (simulation->host.board->bus_failed)
        return fail(error, "the block does not answer a register access");
    return status == GFB_OK || fail(error, "the driver failed: %s", gfb_result_text(status));
}

static bool serve_interrupt(struct simulation *simulation, GError **error) {
    host_wake(&simulation->host);
    enum gfb_result status = gfb_driver_interrupt(&simulation->driver);
    host_sleep(&simulation->host);
    return check_driver(simulation, status, error) &&
           watchdog_after_wake(&simulation->watchdog, &simulation->program, error);
}

// The host does one thing at a time; this is the next one.
static bool run_host(struct simulation *simulation, GError **error) {
    struct program *program = &simulation->program;
    struct board *board = simulation->host.board;
    board_wait(board, board->now + simulation->watchdog.patience_cycles);
    if (program->state == PROGRAM_WANTS_PAGES) {
        host_move_demanded(&simulation->host);
        program_launch(program);
    } else if (program->state == PROGRAM_RUNNING) {
        return board->backend->outputs->irq
                   ? serve_interrupt(simulation, error)
                   : watchdog_after_silence(&simulation->watchdog, program, error);
    }
    return true;
}

static bool run(struct simulation *simulation, const struct simulation_settings *settings,
                GError **error) {
    struct program *program = &simulation->program;
    struct gfb_driver_settings driver_settings = policy_driver_settings(settings);
    enum gfb_result status =
        gfb_driver_start(&simulation->driver, &simulation->host.platform, &driver_settings);
    if (!check_driver(simulation, status, error))
        return false;
    program_start(program);
    while (program->state != PROGRAM_ENDED)
        if (!run_host(simulation, error))
            return false;
    return !program->error || fail(error, "%s", program->error->message);
}

struct simulation_result simulation_host_result(const struct host_counts *host) {
    struct simulation_result result = {
        .batches = host->batches,
        .packets = host->packets,
        .hint_packets = host->hint_packets,
        .migrated_bytes = host->migrated_pages * GFB_PAGE_BYTES,
        .evicted_bytes = host->evicted_pages * GFB_PAGE_BYTES,
    };
    for (size_t term = 0; term < TERM_COUNT; term++)
        result.host_cycles[term] = host->ticks[term] / TICKS_PER_CYCLE;
    return result;
}

static void collect(struct simulation *simulation, struct simulation_result *result) {
    const struct program *program = &simulation->program;
    const struct gpu_counts *gpu = gpu_counts(program->gpu);
    *result = simulation_host_result(&program->counts_at_end);
    result->cycles = program->end_cycle - program->start_cycle;
    result->kernels = program->kernel;
    result->warp_instructions = gpu->warp_instructions;
    result->faults = gpu->faults;
    result->stray_accesses = gpu->stray_accesses;
    result->held_cycles = board_read(simulation->host.board, GFB_REG_COUNT_HELD_CYCLES);
}

bool simulate(struct workload *workload, const struct simulation_settings *settings,
              struct backend *backend, const struct progress *progress,
              struct simulation_result *result, GError **error) {
    if (!check_settings(settings, error))
        return false;
    struct simulation *simulation = create(workload, settings, backend, progress);
    bool finished = run(simulation, settings, error);
    if (finished)
        collect(simulation, result);
    destroy(simulation);
    return finished;
}
