#include "sim/program.h"

#include "sim/footprint.h"

enum {
    CYCLES_BETWEEN_REPORTS = 1 << 14
};

static void enter(struct program *program, enum program_state state) {
    struct board *board = program->host->board;
    program->state = state;
    board->attention = state != PROGRAM_RUNNING;
    if (state == PROGRAM_ENDED)
        program->counts_at_end = program->host->counts;
}

static void make_resident(struct allocation *allocation) {
    for (uint64_t word = 0; word < allocation_regions(allocation) * GFB_MASK_WORDS; word++)
        allocation->resident[word] = UINT64_MAX;
}

static bool apply_event(struct address_space *space, struct gpu_memory *memory, bool all_resident,
                        const struct host_event *event, GError **error) {
    if (event->action == HOST_FREE) {
        struct allocation *allocation = address_space_find(space, event->address);
        if (allocation) {
            gpu_memory_forget(memory, allocation);
            address_space_free(space, allocation);
        }
    } else if (event->action != HOST_ALLOC) {
        gpu_memory_host_access(memory, event->address, all_resident ? 0 : event->bytes);
    } else if (event->bytes > 0) {
        struct allocation *allocation =
            address_space_allocate(space, event->address, event->bytes, error);
        if (allocation && all_resident)
            make_resident(allocation);
        return allocation != NULL;
    }
    return true;
}

static bool apply_events(struct address_space *space, struct gpu_memory *memory, bool all_resident,
                         const struct kernel *kernel, GError **error) {
    for (size_t index = 0; index < kernel->event_count; index++)
        if (!apply_event(space, memory, all_resident, &kernel->events[index], error))
            return false;
    return true;
}

static bool prepare_next(struct program *program) {
    return apply_events(program->host->space, program->host->memory,
                        program->policy == POLICY_RESIDENT,
                        workload_kernel(program->workload, program->prepared++), &program->error);
}

static bool next_only_allocates(const struct program *program) {
    if (program->prepared == workload_kernel_count(program->workload))
        return false;
    const struct kernel *kernel = workload_kernel(program->workload, program->prepared);
    for (size_t index = 0; index < kernel->event_count; index++)
        if (kernel->events[index].action != HOST_ALLOC)
            return false;
    return true;
}

// A perfect programmer allocates early, so that one batch serves every kernel up to the next host
// access or free. Returns whether there are pages to move and room for some.
static bool demand_pages_ahead(struct program *program) {
    const struct host *host = program->host;
    if (gpu_memory_free_pages(host->memory) == 0)
        return false;
    while (next_only_allocates(program))
        if (!prepare_next(program))
            return false;
    uint64_t pages = 0;
    for (size_t kernel = program->kernel; kernel < program->prepared; kernel++)
        pages += footprint_demand(host->space, program->workload, kernel);
    return pages > 0;
}

static void launch(struct program *program, uint64_t now) {
    bool launched =
        gpu_launch(program->gpu, program->workload, program->kernel, now, &program->error);
    RECORD(program->host->recorder, moment, MOMENT_LAUNCH);
    enter(program, launched ? PROGRAM_RUNNING : PROGRAM_ENDED);
}

static void begin_kernel(struct program *program, uint64_t now) {
    program->end_cycle = now;
    RECORD(program->host->recorder, moment, MOMENT_KERNEL_END);
    bool finished = program->kernel == workload_kernel_count(program->workload);
    bool wants_pages = !finished && program->prepared == program->kernel && prepare_next(program) &&
                       program->policy == POLICY_FLOOR && demand_pages_ahead(program);
    if (finished || program->error)
        enter(program, PROGRAM_ENDED);
    else if (wants_pages)
        enter(program, PROGRAM_WANTS_PAGES);
    else
        launch(program, now);
}

void program_start(struct program *program) {
    for (size_t kernel = 0; kernel < workload_kernel_count(program->workload); kernel++)
        program->warp_instructions += workload_kernel(program->workload, kernel)->warp_instructions;
    program->start_cycle = program->host->board->now;
    begin_kernel(program, program->start_cycle);
}

void program_launch(struct program *program) {
    launch(program, program->host->board->now);
}

static void report_progress(const struct program *program) {
    double issued = (double)gpu_counts(program->gpu)->warp_instructions;
    program->progress->report(program->progress->context, "simulating",
                              issued / (double)MAX(program->warp_instructions, 1));
}

static bool run_cycle(void *context, uint64_t now, const struct gfb_outputs *block) {
    struct program *program = context;
    bool active = gpu_cycle(program->gpu, now, block);
    RECORD(program->host->recorder, pins, now);
    if (program->progress && program->gpu_cycles++ % CYCLES_BETWEEN_REPORTS == 0)
        report_progress(program);
    if (program->state == PROGRAM_RUNNING && !gpu_running(program->gpu)) {
        program->kernel++;
        begin_kernel(program, now + 1);
    }
    return active;
}

static uint64_t next_cycle(void *context) {
    const struct program *program = context;
    return gpu_next_cycle(program->gpu);
}

struct board_device program_device(struct program *program) {
    return (struct board_device){run_cycle, next_cycle, program};
}

uint64_t simulation_touched_bytes(struct workload *workload) {
    struct address_space *space = address_space_create(UINT32_MAX);
    struct gpu_memory *memory = gpu_memory_create(space, 0);
    uint64_t pages = 0;
    for (size_t kernel = 0;
         kernel < workload_kernel_count(workload) &&
         apply_events(space, memory, false, workload_kernel(workload, kernel), NULL);
         kernel++)
        pages += footprint_demand(space, workload, kernel);
    gpu_memory_destroy(memory);
    address_space_destroy(space);
    return pages * GFB_PAGE_BYTES;
}
